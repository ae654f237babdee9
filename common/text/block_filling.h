/* Helpers for the code that fills text blocks: they make room for the bytes and pad them. */
#ifndef COOC_TEXT_BLOCK_FILLING_H
#define COOC_TEXT_BLOCK_FILLING_H

#include "common/text/text_reader.h"

static inline bool is_lines(enum text_unit unit) {
    return unit == TEXT_LINES || unit == TEXT_RECORDS;
}

/* The size of a full block that starts at this offset of its source. */
static inline size_t full_block_bytes(enum text_unit unit, uint64_t offset) {
    return unit == TEXT_PROSE && offset == 0 ? TEXT_OPENING_BYTES : TEXT_BLOCK_BYTES;
}

/* Leaves a block with no bytes. It keeps its storage, unless a long record has made that large. */
void block_clear(struct text_block *block);

/* Returns room for `bytes` more after `data`, which may move. The caller adds to `size`. */
char *block_room(struct text_block *block, size_t bytes);

/* Makes the block a padded copy of the text. */
void block_copy(struct text_block *block, struct word text);

void block_drop_front(struct text_block *block, size_t bytes);
void block_pad(struct text_block *block);

/* Turns each byte-order mark that starts a token into spaces. The block must be padded. */
void block_blank_marks(struct text_block *block);

#endif
