#include "common/prose/block_cuts.h"

#include "common/lexicon/token_scanner.h"
#include "common/prose/colour_codes.h"

#include <string.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#define IDEOGRAPHIC_FULL_STOP "\xe3\x80\x82"
#define SOFT_HYPHEN "\xc2\xad"

enum { LOOK_BACK = 32 }; /* the bytes before a place that its test may read */

/* Whether the last thing before `at`, past a little white space, is one. */
static bool follows_soft_hyphen(const char *at) {
    const char *limit = at - (LOOK_BACK - strlen(SOFT_HYPHEN));
    while (at > limit && is_separator(at[-1])) at--;
    return at == limit || memcmp(at - strlen(SOFT_HYPHEN), SOFT_HYPHEN, strlen(SOFT_HYPHEN)) == 0;
}

/* Not inside a word, and not in a gap that unwrap() might close. */
static bool is_clean_cut(const char *at) {
    if (is_separator(at[0])) return false;
    if (is_separator(at[-1]))
        return (U8_IS_SINGLE(at[0]) && !follows_soft_hyphen(at)) ||
               (at[-1] == ' ' && !is_separator(at[-2]));
    return memcmp(at - 3, IDEOGRAPHIC_FULL_STOP, 3) == 0;
}

static bool is_after_separator(const char *at) {
    return is_separator(at[-1]) && !(at[-1] == '\r' && at[0] == '\n');
}

/* ASCII signs that never join two words. */
static bool is_after_sign(const char *at) {
    return at[-2] != ESCAPE && at[-1] && strchr("\"()-/<>[]{}|!?", at[-1]);
}

static size_t last_place(const char *bytes, size_t size, bool (*is_good)(const char *at)) {
    for (size_t at = size - 1; at >= LOOK_BACK; at--)
        if (is_good(bytes + at)) return at;
    return 0;
}

size_t clean_word_cut(const char *bytes, size_t size) {
    return last_place(bytes, size, is_clean_cut);
}

size_t cut_prose(const void *unused, const char *bytes, size_t size) {
    (void)unused;
    size_t cut = clean_word_cut(bytes, size);
    if (!cut) cut = last_place(bytes, size, is_after_separator);
    if (!cut) cut = last_place(bytes, size, is_after_sign);
    if (cut) return cut;

    /* If this is one word, both halves are still too long to be taken for words. */
    cut = size / 2;
    for (int i = 1; i < U8_MAX_LENGTH && U8_IS_TRAIL(bytes[cut]); i++) cut--;
    return cut;
}

/* The rules for sentences look neither back nor ahead past a letter. */
static bool is_after_letter(const char *at) {
    bool ends_word = is_separator(at[0]) ? at[0] == ' ' && !is_separator(at[1])
                                         : memcmp(at, IDEOGRAPHIC_FULL_STOP, 3) == 0;
    if (!ends_word) return false;
    int32_t offset = LOOK_BACK;
    UChar32 character;
    U8_PREV((const uint8_t *)at - LOOK_BACK, 0, offset, character);
    return u_isUAlphabetic(character);
}

size_t clean_sentence_cut(const char *bytes, size_t size) {
    return last_place(bytes, size - strlen(IDEOGRAPHIC_FULL_STOP), is_after_letter);
}

size_t cut_sentences(const void *unused, const char *bytes, size_t size) {
    size_t cut = clean_sentence_cut(bytes, size);
    return cut ? cut : cut_prose(unused, bytes, size);
}
