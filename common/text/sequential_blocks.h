/* Cuts an input that must be read in order into blocks. The cuts depend on the text alone, not on
 * how it trickles in. */
#ifndef COOC_TEXT_SEQUENTIAL_BLOCKS_H
#define COOC_TEXT_SEQUENTIAL_BLOCKS_H

#include "common/text/text_reader.h"
#include "common/text/transcoder.h"

/* Set the first three fields and zero the rest. */
struct sequential_blocks {
    const struct text_options *options;
    struct transcoder *input;
    size_t source;

    struct buffer rest; /* read, but past the last cut */
    uint64_t offset;    /* of `rest` in the text */
    uint64_t lines;     /* before `rest`; counted for TEXT_LINES only */
    bool in_long_item;  /* inside an overlong token or record, whose start was handed out */
};

/* Fills the next block. With the one marked `last`, closes the input and frees what it holds. */
void sequential_block_read(struct sequential_blocks *blocks, struct text_block *block);

#endif
