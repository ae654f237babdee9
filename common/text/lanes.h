/* Reads ahead in the sources that are not plain files, several at once.
 *
 * A lane is a thread with a short queue of blocks. It reads one source to its end and then claims
 * the next that is free, so the earliest unfinished source is always at the front of some queue. */
#ifndef COOC_TEXT_LANES_H
#define COOC_TEXT_LANES_H

#include "common/text/sources.h"

struct lanes;

static inline bool needs_lane(const struct source *source) {
    return source->kind == SOURCE_ENCODED || source->kind == SOURCE_PIPE;
}

/* Borrows the sources and the options. */
struct lanes *lanes_start(const struct sources *sources, const struct text_options *options,
                          unsigned count);

/* Waits for a block of `wanted`, the earliest unfinished source, and swaps it with `block`. Where
 * the options allow, it may be one of a later source, so that its lane need not stand still. */
void lanes_take(struct lanes *lanes, size_t wanted, struct text_block *block);

/* Call once every block has been taken. */
void lanes_stop(struct lanes *lanes);

#endif
