/* Helpers for a parallel counting sort. The items are cut into slices. Threads count the keys in
 * each slice, the counts become positions, and the threads then move the items there. */
#ifndef COOC_BASE_COUNTING_SORT_H
#define COOC_BASE_COUNTING_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Where slice i of `slices` starts, among `count` items. */
static inline size_t slice_start(size_t count, size_t i, size_t slices) {
    return count * i / slices;
}

/* On entry, counts[slice * keys + key] is the number of the slice's items with that key. On return
 * it is the position for the first of them. A caller that advances each position as it places an
 * item finds the end of each key in the last slice's entries. */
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
