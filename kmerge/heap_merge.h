/* Adds up runs one tile (tile.h) at a time. A heap finds the runs that have cells in the next
 * tile. */
#ifndef COOC_KMERGE_HEAP_MERGE_H
#define COOC_KMERGE_HEAP_MERGE_H

#include "common/matrix/row_cursor.h"
#include "kmerge/inputs.h"
#include "kmerge/tile.h"

/* Each thread needs its own. A zeroed struct is ready for use; it owns its buffers. */
struct heap {
    struct tile_cursor *cursors;
    struct heap_entry {
        uint64_t key;
        struct tile_cursor *cursor;
    } * entries; /* the least key first */
    size_t capacity;
    struct tile *tile;
};

/* Gives the sink the sum of `count` runs, from row `first` up to `end`. */
void heap_merge(struct heap *heap, const struct merge_inputs *inputs, const struct run *runs,
                size_t count, uint32_t first, uint32_t end, struct row_sink *sink);
void heap_free(struct heap *heap);

#endif
