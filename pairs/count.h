/* Counts the pairs in streams of ids, and writes them as runs. */
#ifndef COOC_PAIRS_COUNT_H
#define COOC_PAIRS_COUNT_H

#include "pairs/segment_reader.h"

struct totals {
    uint64_t ids, segments, cells;
};

struct totals count_pairs(struct paths inputs, struct writer *writer,
                          const struct resources *resources, const struct window *window,
                          struct device_request request);

#endif
