/* What the fillers of blocks share: room for the bytes, and the counting of marks and lines. */
#ifndef COOC_TEXT_BLOCK_FILLING_H
#define COOC_TEXT_BLOCK_FILLING_H

#include "common/text/text_reader.h"

enum { MARK_BYTES = sizeof BYTE_ORDER_MARK - 1 };

static inline bool is_lines(enum text_unit unit) {
    return unit == TEXT_LINES || unit == TEXT_RECORDS;
}

/* Leaves a block with no bytes. It keeps its storage, unless a long record has made that large. */
void block_clear(struct text_block *block);

/* Returns room for `bytes` more after `data`, which may move. The caller adds to `size`. */
char *block_room(struct text_block *block, size_t bytes);

void block_drop_front(struct text_block *block, size_t bytes);
void block_pad(struct text_block *block);

/* How many bytes at the start are byte-order marks. */
size_t leading_bom_bytes(const char *bytes, size_t size);

/* The first LF or CR, or else `end`. */
const char *find_line_end(const char *at, const char *end);

/* The size up to the last line end, or 0. A CR in the last byte may be half of CRLF. */
size_t whole_lines(const char *bytes, size_t size);

/* The line ends in these bytes, CRLF being one. `before` is the byte that precedes them. */
uint64_t count_line_ends(const char *bytes, size_t size, char before);

#endif
