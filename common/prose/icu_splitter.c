#include "common/prose/icu_splitter.h"

#include "common/base/memory.h"
#include "common/prose/characters.h"

#include <stdlib.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>

struct icu_splitter {
    const struct style *style;
    UBreakIterator *breaks;
    const UNormalizer2 *form;
    struct buffer decoded, cleaned, normalised, lowered, renormalised, elided;
};

struct icu_splitter *icu_splitter_open(const struct style *style) {
    struct icu_splitter *splitter = allocate_zeroed(1, sizeof *splitter);
    UErrorCode status = U_ZERO_ERROR;
    splitter->style = style;
    splitter->breaks = ubrk_open(UBRK_WORD, "", NULL, 0, &status); /* the root locale, always */
    splitter->form = style->fold ? unorm2_getNFKCInstance(&status) : unorm2_getNFCInstance(&status);
    icu_check(status);
    return splitter;
}

static struct span prepare(struct icu_splitter *splitter, const char *bytes, size_t size) {
    bool fold = splitter->style->fold;
    struct span text =
        clean_characters(&splitter->cleaned, span_decode(&splitter->decoded, bytes, size), fold);
    if (fold) straighten_apostrophes(text); /* NFKC takes one of them apart, and makes others */
    text = span_normalise(&splitter->normalised, text, splitter->form);
    if (fold) straighten_apostrophes(text);
    return text;
}

/* ICU takes "__" for a word, and in some releases "@"; and Hangul with an accent for none. */
static bool is_word(struct span segment, int32_t rule_status) {
    if (rule_status < UBRK_WORD_NONE_LIMIT) return u_charType(segment.units[0]) == U_OTHER_LETTER;
    for (int32_t i = 0; i < segment.size; i++)
        if (!u_ispunct(segment.units[i])) return true;
    return false;
}

static void append_word(struct icu_splitter *splitter, struct span word, struct buffer *out) {
    const struct style *style = splitter->style;
    if (!style->keep_case) {
        word = span_lower(&splitter->lowered, word, style->language.code);
        if (style->fold) word = remove_dots_above_i(word);
        /* A small letter may compose with an accent that its capital does not. */
        word = span_normalise(&splitter->renormalised, word, splitter->form);
    }
    span_encode(out, word);
    if (word.size) buffer_append(out, " ", 1);
}

static bool elides(UChar unit) { return unit == '\'' || unit == u'’' || unit == u'ʼ'; }

/* The units of the elided word, with its apostrophe, that starts the text; or 0. */
static int32_t elision_size(struct icu_splitter *splitter, struct span text) {
    enum { LONGEST = 8 };
    const char *elisions = splitter->style->language.elisions;
    int32_t size = 0;
    while (elisions && size < text.size && size < LONGEST && !elides(text.units[size])) size++;
    if (!size || size == text.size || !elides(text.units[size])) return 0;

    struct buffer *elided = &splitter->elided;
    elided->size = 0;
    span_encode(elided, span_lower(&splitter->lowered, (struct span){text.units, size}, ""));
    return is_listed(elisions, (struct word){elided->data, elided->size}) ? size + 1 : 0;
}

void icu_split(struct icu_splitter *splitter, const char *text, size_t size, struct buffer *out) {
    struct span all = prepare(splitter, text, size);
    UErrorCode status = U_ZERO_ERROR;
    ubrk_setText(splitter->breaks, all.units, all.size, &status);
    icu_check(status);
    for (int32_t start = 0, end; (end = ubrk_next(splitter->breaks)) != UBRK_DONE; start = end) {
        struct span word = {all.units + start, end - start};
        if (!is_word(word, ubrk_getRuleStatus(splitter->breaks))) continue;
        word = trim_word(word, splitter->style->fold);

        /* Before a digit, the apostrophe lies just past ICU's word; but 's' is a quotation. */
        int32_t past = end < all.size && (start == 0 || all.units[start - 1] != '\'');
        for (int32_t elided;
             word.size > 0 &&
             (elided = elision_size(splitter, (struct span){word.units, word.size + past}));) {
            append_word(splitter, (struct span){word.units, elided}, out);
            word = (struct span){word.units + elided, word.size - elided};
        }
        if (word.size > 0) append_word(splitter, word, out);
    }
}

void icu_splitter_close(struct icu_splitter *splitter) {
    ubrk_close(splitter->breaks);
    buffer_free(&splitter->decoded);
    buffer_free(&splitter->cleaned);
    buffer_free(&splitter->normalised);
    buffer_free(&splitter->lowered);
    buffer_free(&splitter->renormalised);
    buffer_free(&splitter->elided);
    free(splitter);
}
