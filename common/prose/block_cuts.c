#include "common/prose/block_cuts.h"

#include "common/lexicon/token_scanner.h"
#include "common/prose/colour_codes.h"
#include "common/prose/utf8.h"

#define IDEOGRAPHIC_FULL_STOP "\xe3\x80\x82"

/* The bytes before a place, and from it on, that its test may read. */
enum { LOOK_BACK = 32, LOOK_AHEAD = 1 + U8_MAX_LENGTH };

/* Whether the character at `at` is still there once colours are removed and lines are trimmed. */
static bool stays(const char *at) {
    return *at != ESCAPE && !is_space(utf8_next(&at, at + U8_MAX_LENGTH));
}

static bool may_end_colour_code(const char *end) {
    return (end[-1] == 'm' || end[-1] == 'K') && end[-2] && strchr("[0123456789;:", end[-2]);
}

/* Not inside a word, and not in a gap that unwrap() might close. */
static bool is_clean_cut(const char *at) {
    if (!is_separator(at[-1])) return memcmp(at - 3, IDEOGRAPHIC_FULL_STOP, 3) == 0 && stays(at);
    if (!stays(at)) return false;
    bool has_line_end = false;
    for (const char *gap = at, *before = at; at - gap <= LOOK_BACK - U8_MAX_LENGTH; gap = before) {
        UChar32 last = utf8_previous(&before, at - LOOK_BACK);
        if (!is_space(last))
            return !may_end_colour_code(gap) &&
                   (!has_line_end || (U8_IS_SINGLE(*at) && last != u'\u00ad'));
        has_line_end |= is_line_end(*before);
    }
    return false;
}

static bool is_after_separator(const char *at) {
    return is_separator(at[-1]) && !(at[-1] == '\r' && at[0] == '\n');
}

/* ASCII signs that never join two words. */
static bool is_after_sign(const char *at) {
    return at[-2] != ESCAPE && at[-1] && strchr("\"()-/<>[]{}|!?", at[-1]);
}

static size_t last_place(const char *bytes, size_t size, bool (*is_good)(const char *at)) {
    for (size_t at = size - min64(size, LOOK_AHEAD); at >= LOOK_BACK; at--)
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
    bool ends_word = is_separator(at[0]) ? at[0] == ' ' && stays(at + 1)
                                         : memcmp(at, IDEOGRAPHIC_FULL_STOP, 3) == 0;
    return ends_word && !may_end_colour_code(at) &&
           u_isUAlphabetic(utf8_previous(&at, at - LOOK_BACK));
}

size_t clean_sentence_cut(const char *bytes, size_t size) {
    return last_place(bytes, size, is_after_letter);
}

/* For text whose every word has punctuation after it. Only an abbreviation here would be missed. */
static bool is_before_punctuation(const char *at) {
    return at[0] && strchr(".!?", at[0]) && is_separator(at[1]) && !may_end_colour_code(at) &&
           u_isUAlphabetic(utf8_previous(&at, at - LOOK_BACK));
}

size_t cut_sentences(const void *unused, const char *bytes, size_t size) {
    size_t cut = clean_sentence_cut(bytes, size);
    if (!cut) cut = last_place(bytes, size, is_before_punctuation);
    return cut ? cut : cut_prose(unused, bytes, size);
}
