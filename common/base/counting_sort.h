/* The middle step of a counting sort, whose items are cut into slices for threads to count and then
 * to scatter. */
#ifndef COOC_BASE_COUNTING_SORT_H
#define COOC_BASE_COUNTING_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Where slice i of `slices` starts, among `count` items. */
static inline size_t slice_start(size_t count, size_t i, size_t slices) {
    return count * i / slices;
}

/* `counts` has, for each slice in turn, how many of its items have each key. Each becomes the
 * position of the first of them. So once all are scattered, the last slice's are the keys' ends. */
static inline void counts_to_positions(uint32_t *counts, size_t keys, size_t slices) {
    uint32_t next = 0;
    for (size_t key = 0; key < keys; key++)
        for (size_t slice = 0; slice < slices; slice++) {
            uint32_t count = counts[slice * keys + key];
            counts[slice * keys + key] = next;
            next += count;
        }
}

#endif
