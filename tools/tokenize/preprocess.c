#include "tools/tokenize/preprocess.h"

#include <string.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#define IDEOGRAPHIC_FULL_STOP "\xe3\x80\x82"
#define SOFT_HYPHEN "\xc2\xad"
#define ESCAPE '\033'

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

size_t cut_prose(const void *unused, const char *bytes, size_t size) {
    (void)unused;
    size_t cut = last_place(bytes, size, is_clean_cut);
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

size_t cut_sentences(const void *unused, const char *bytes, size_t size) {
    size_t cut = last_place(bytes, size - strlen(IDEOGRAPHIC_FULL_STOP), is_after_letter);
    return cut ? cut : cut_prose(unused, bytes, size);
}

void remove_colours(struct text_block *block) {
    char *end = block->data + block->size, *out = memchr(block->data, ESCAPE, block->size);
    if (!out) return;
    for (const char *at = out; at < end;) {
        size_t size = at[0] == ESCAPE && at[1] == '[' ? 2 + strspn(at + 2, "0123456789;:") : 0;
        if (size && (at[size] == 'm' || at[size] == 'K'))
            at += size + 1;
        else
            *out++ = *at++;
    }
    *out = ' ';
    block->size = (size_t)(out - block->data);
}

/* Part of a block: bytes `start` to `end`. */
struct range {
    const uint8_t *bytes;
    int32_t start, end;
};

/* These take a character off a range that is not empty. It is negative if malformed. */
static UChar32 take_first(struct range *range) {
    UChar32 character;
    U8_NEXT(range->bytes, range->start, range->end, character);
    return character;
}

static UChar32 take_last(struct range *range) {
    UChar32 character;
    U8_PREV(range->bytes, range->start, range->end, character);
    return character;
}

static bool is_space(UChar32 character) { return character == 0 || u_isUWhiteSpace(character); }

static struct range trim(struct range line) {
    for (struct range rest = line; rest.start < rest.end && is_space(take_first(&rest));)
        line = rest;
    for (struct range rest = line; rest.start < rest.end && is_space(take_last(&rest));)
        line = rest;
    return line;
}

/* Scripts that are written without spaces, and so are wrapped inside words. */
static bool is_unspaced(UChar32 character) {
    static const UScriptCode scripts[] = {USCRIPT_HAN,    USCRIPT_HIRAGANA, USCRIPT_KATAKANA,
                                          USCRIPT_THAI,   USCRIPT_LAO,      USCRIPT_KHMER,
                                          USCRIPT_MYANMAR};
    enum { FIRST_THAI = 0xe00 }; /* the lowest of them */
    for (size_t i = 0; character >= FIRST_THAI && i < sizeof scripts / sizeof *scripts; i++)
        if (uscript_hasScript(character, scripts[i])) return true;
    return false;
}

/* Moves a trimmed line up to `size`, and returns the new size. */
static int32_t append_line(uint8_t *bytes, int32_t size, struct range line) {
    struct range earlier = {bytes, 0, size - 1}, rest = line;
    UChar32 last = size > 1 ? take_last(&earlier) : 0;
    if (last == u'\u00ad' || (is_unspaced(last) && is_unspaced(take_first(&rest)))) size--;
    memmove(bytes + size, bytes + line.start, (size_t)(line.end - line.start));
    return size + line.end - line.start;
}

struct edges unwrap(struct text_block *block) {
    struct edges edges = {0};
    uint8_t *bytes = (uint8_t *)block->data;
    int32_t limit = (int32_t)block->size, size = 0;
    for (int32_t start = 0, end;; start = end + 1) {
        for (end = start; end < limit && !is_line_end((char)bytes[end]);) end++;
        struct range line = trim((struct range){bytes, start, end});
        bool blank = line.start == line.end;
        if (!blank) size = append_line(bytes, size, line);
        if (start == 0) edges.head_blank = blank;
        edges.tail_blank = blank;
        if (end == limit) break;

        edges.has_line_end = true;
        end += bytes[end] == '\r' && bytes[end + 1] == '\n';
        bytes[size++] = blank && start > 0 ? '\n' : ' ';
    }
    block->size = (size_t)size;
    return edges;
}
