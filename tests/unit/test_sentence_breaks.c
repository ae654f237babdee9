/* Unicode's rules for sentences, as written here, break a line where ICU's iterator does. */
#include "common/prose/sentence_breaks.h"
#include "tests/unit/check.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>

enum { ROOM = 128 };

static void agree(const struct language *language, UBreakIterator *breaks, const char *line) {
    const char *end = line + strlen(line);
    UErrorCode status = U_ZERO_ERROR;
    UText text = UTEXT_INITIALIZER;
    ubrk_setUText(breaks, utext_openUTF8(&text, line, end - line, &status), &status);
    CHECK(U_SUCCESS(status));
    for (const char *at = line; at < end;) {
        at = next_sentence_break(language, at, end);
        int32_t wanted = ubrk_next(breaks);
        if (at - line != wanted) fprintf(stderr, "in '%s'\n", line);
        CHECK_EQUAL(at - line, wanted);
    }
    utext_close(&text);
}

static void agree_on_random_lines(const struct language *language, UBreakIterator *breaks) {
    static const char *const pieces[] = {"a",        "B",      "ж",
                                         "Ж",        "中",     "1",
                                         " ",        " ",      ".",
                                         ".",        "!",      "。",
                                         ",",        ";",      "\"",
                                         ")",        "«",      "%",
                                         "\t",       "\u00a0", "\u0301",
                                         "\u00ad",   "\u037e", "\u2029",
                                         "\xc2\x85", "\xe0",   "quite ordinary text"};
    uint64_t state = 1;
    for (int round = 0; round < 100000; round++) {
        char line[2 * ROOM] = "", *end = line;
        for (int i = 0; i < 10; i++)
            end = stpcpy(end, pieces[check_random(&state) % (sizeof pieces / sizeof *pieces)]);
        agree(language, breaks, line);
    }
}

static void agree_on_every_sign(const struct language *language, UBreakIterator *breaks) {
    for (UChar32 character = ' '; character <= UCHAR_MAX_VALUE; character++) {
        int32_t class = u_getIntPropertyValue(character, UCHAR_SENTENCE_BREAK);
        if (class == U_SB_OTHER || class == U_SB_OLETTER) continue;
        char line[ROOM];
        uint8_t sign[U8_MAX_LENGTH + 1] = {0};
        size_t size = 0;
        U8_APPEND_UNSAFE(sign, size, (uint32_t)character);
        snprintf(line, sizeof line, "a%s B.%s C. %s", sign, sign, sign);
        agree(language, breaks, line);
    }
}

int main(void) {
    static const char *const tags[] = {"en", "el"};
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++) {
        struct language language;
        UErrorCode status = U_ZERO_ERROR;
        UBreakIterator *breaks = ubrk_open(UBRK_SENTENCE, tags[i], NULL, 0, &status);
        CHECK(language_find(&language, tags[i]) && U_SUCCESS(status));
        agree_on_random_lines(&language, breaks);
        agree_on_every_sign(&language, breaks);
        ubrk_close(breaks);
    }
    return 0;
}
