/* Reads compressed files and pipes in the background, several at once.
 *
 * Each thread has a queue of blocks, which is short unless `read_ahead` is set. It reads one source
 * to its end and then claims the next, so the earliest unfinished source is always at the front of
 * some queue. */
#ifndef COOC_TEXT_READAHEAD_H
#define COOC_TEXT_READAHEAD_H

#include "common/text/sources.h"

struct readahead;

static inline bool is_sequential(const struct source *source) {
    return source->kind == SOURCE_ENCODED || source->kind == SOURCE_PIPE;
}

/* Borrows the sources and the options. With a `count` of 0 threads, readahead_take() does the
 * reading. */
struct readahead *readahead_start(const struct sources *sources, const struct text_options *options,
                                  unsigned count);

/* Waits for a block of `wanted`, the earliest unfinished source, and swaps it with `block`. Unless
 * the options demand order, it may give a block of a later source, to keep that source's thread
 * busy. */
void readahead_take(struct readahead *readahead, size_t wanted, struct text_block *block);

/* Call once every block has been taken. */
void readahead_stop(struct readahead *readahead);

#endif
