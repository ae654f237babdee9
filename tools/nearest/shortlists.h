/* The GPU's part of --all. For each word of a block it makes a shortlist of rows that is sure to
 * hold the word's neighbours, and the host ranks those exactly. So both devices give the same
 * bytes. */
#ifndef COOC_NEAREST_SHORTLISTS_H
#define COOC_NEAREST_SHORTLISTS_H

#include "common/base/buffer.h"
#include "tools/nearest/block_search.h"

/* A word whose shortlist would be longer is left to the CPU. Many nearly equal vectors cause that,
 * and so does a --top of more than about half of this. */
enum { LONGEST_SHORTLIST = 4096 };

/* The rows are in no order, and may include the word's own. */
struct shortlist {
    uint32_t start; /* among the rows of the block's shortlists */
    uint32_t count; /* if it is above LONGEST_SHORTLIST, the rows were not kept */
};

/* It owns its buffer. */
struct shortlists {
    struct shortlist of_word[BLOCK_WORDS];
    struct buffer rows; /* uint32_t each */
};

/* The context for gpu_open(), which returns a struct shortlister. */
struct shortlist_job {
    uint32_t rows, dimensions, top;
    unsigned threads;
};

/* One thread at a time may call these. */
struct shortlister {
    void (*load)(struct shortlister *self, const struct held_vectors *vectors);

    /* `first_row` is a multiple of BLOCK_WORDS. */
    void (*find)(struct shortlister *self, uint32_t first_row, struct shortlists *shortlists);
    void (*close)(struct shortlister *self);
};

#endif
