#include "common/prose/sentences.h"

#include "common/base/memory.h"
#include "common/lexicon/token_scanner.h"
#include "common/prose/utf16.h"

#include <stdio.h>
#include <stdlib.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>

struct sentence_finder {
    struct language language;
    UBreakIterator *breaks;
    UText *text;
    struct word line;
};

struct sentence_finder *sentences_open(const struct language *language) {
    struct sentence_finder *finder = allocate_zeroed(1, sizeof *finder);
    finder->language = *language;
    if (!*language->code) language_find(&finder->language, "en");
    char locale[sizeof language->code + sizeof "@ss=standard"] = "";
    if (strcmp(language->code, UNDETERMINED) != 0)
        snprintf(locale, sizeof locale, "%s@ss=standard", finder->language.code);
    UErrorCode status = U_ZERO_ERROR;
    finder->breaks = ubrk_open(UBRK_SENTENCE, locale, NULL, 0, &status);
    icu_check(status);
    return finder;
}

void sentences_start(struct sentence_finder *finder, struct word line) {
    UErrorCode status = U_ZERO_ERROR;
    finder->line = line;
    finder->text = utext_openUTF8(finder->text, line.text, (int64_t)line.size, &status);
    ubrk_setUText(finder->breaks, finder->text, &status);
    icu_check(status);
}

/* One capital, as in J. K. Rowling; but "I" is a word. */
static bool is_initial(struct word word) {
    int32_t size = 0;
    UChar32 character;
    U8_NEXT((const uint8_t *)word.text, size, (int32_t)word.size, character);
    return (size_t)size == word.size && u_isupper(character) && character != 'I';
}

static bool follows_abbreviation(const struct sentence_finder *finder, const char *end) {
    const char *first = finder->line.text;
    while (end > first && is_separator(end[-1])) end--;
    if (strcmp(finder->language.code, UNDETERMINED) == 0 || end == first || *--end != '.')
        return false;
    const char *start = end;
    while (start > first && end - start < MAX_WORD_BYTES && !is_separator(start[-1]) &&
           !strchr("([\"'", start[-1]))
        start--;
    struct word word = word_between(start, end);
    return word.size && (is_initial(word) || is_listed(finder->language.abbreviations, word));
}

const char *sentences_next(struct sentence_finder *finder) {
    for (int32_t end; (end = ubrk_next(finder->breaks)) != UBRK_DONE;)
        if (!follows_abbreviation(finder, finder->line.text + end)) return finder->line.text + end;
    return finder->line.text + finder->line.size;
}

void sentences_close(struct sentence_finder *finder) {
    if (!finder) return;
    ubrk_close(finder->breaks);
    utext_close(finder->text);
    free(finder);
}
