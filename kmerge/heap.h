/* The heap merge: finds the runs that hold the next tile, and adds that tile up. */
#ifndef COOC_KMERGE_HEAP_H
#define COOC_KMERGE_HEAP_H

#include "common/matrix/row_accumulator.h"
#include "kmerge/cursor.h"

/* One thread's. A zeroed struct is ready for use; it owns its buffers. */
struct heap {
    struct cursor *cursors;
    struct heap_entry {
        uint64_t key;
        struct cursor *cursor;
    } * entries; /* the least key first */
    size_t capacity;
    struct accumulator tile;
};

/* Gives the sink the sum of `count` runs, from row `first` up to `end`. */
void heap_merge(struct heap *heap, const struct gathering *gathering, const struct run *runs,
                size_t count, uint32_t first, uint32_t end, struct row_sink *sink);
void heap_free(struct heap *heap);

#endif
