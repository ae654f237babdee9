#include "common/prose/paragraphs.h"

#include <string.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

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

struct blank_edges unwrap(struct text_block *block) {
    struct blank_edges edges = {0};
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
