/* Counts the pairs in streams of ids, and writes them as runs. */
#ifndef COOC_PAIRS_COUNT_H
#define COOC_PAIRS_COUNT_H

#include "pairs/device.h"

struct totals {
    uint64_t ids, segments, cells;
};

/* `gpu_memory` is 0 for no limit. */
struct totals count_pairs(struct paths inputs, struct writer *writer,
                          const struct resources *resources, const struct window *window,
                          enum device device, size_t gpu_memory);

#endif
