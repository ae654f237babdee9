#include "kmerge/heap_merge.h"

#include "common/base/memory.h"

#include <stdlib.h>

#define NO_TILE UINT64_MAX

struct tile_cursor {
    const struct run *run;
    struct row_cursor rows;
    struct row_piece piece; /* from the present tile on */
    size_t count;           /* of its cells that are in that tile */
};

/* A key is row << 32 | the tile's first column | 1 if the run subtracts; or NO_TILE after the last.
 * A tile that spans frames comes up once for each. */
static uint64_t tile_of(uint64_t key) { return key >> TILE_BITS; }
static uint32_t row_of(uint64_t key) { return (uint32_t)(key >> 32); }
static uint32_t origin_of(uint64_t key) { return (uint32_t)key >> TILE_BITS << TILE_BITS; }

/* How many of the columns, which rise, are below `limit`. */
static size_t count_below(const uint32_t *columns, size_t count, uint64_t limit) {
    if (columns[count - 1] < limit) return count;
    size_t below = 0;
    for (size_t half; (half = count / 2); count -= half)
        below += columns[below + half - 1] < limit ? half : 0;
    return below;
}

/* Moves on to the run's next tile, and returns its key. */
static uint64_t next_tile(struct tile_cursor *cursor) {
    struct row_piece *piece = &cursor->piece;
    if (piece->count > cursor->count) {
        piece->count -= cursor->count;
        piece->columns += cursor->count;
        piece->values += cursor->count;
    } else if (!row_cursor_next(&cursor->rows, piece)) {
        return NO_TILE;
    }
    uint64_t origin = origin_of(piece->columns[0]);
    cursor->count = count_below(piece->columns, piece->count, origin + TILE_WIDTH);
    return (uint64_t)piece->row << 32 | origin | cursor->run->subtracts;
}

/* Past the last entry there is one with NO_TILE, so that every parent has two children. */
static void sift_down(struct heap_entry *entries, size_t count, size_t parent) {
    struct heap_entry moving = entries[parent];
    for (size_t child; (child = 2 * parent + 1) < count; parent = child) {
        child += entries[child + 1].key < entries[child].key;
        if (entries[child].key >= moving.key) break;
        entries[parent] = entries[child];
    }
    entries[parent] = moving;
}

static void advance_least(struct heap_entry *entries, size_t count) {
    entries[0].key = next_tile(entries[0].cursor);
    sift_down(entries, count, 0);
}

NORETURN static void fail_cell(const struct tile_cursor *cursor, size_t cell, const char *fact) {
    const struct header *header = cursor->run->frames.header;
    char scratch[MAX_LABEL_BYTES];
    struct word row = words_at(&header->rows, cursor->piece.row);
    struct word column = header_column_label(header, cursor->piece.columns[cell], scratch);
    fail(cursor->run->frames.name, "the cell (%.*s, %.*s) would %s", (int)row.size, row.text,
         (int)column.size, column.text, fact);
}

static void take_cells(struct tile *tile, const struct tile_cursor *cursor) {
    bool subtracts = cursor->run->subtracts;
    size_t taken = (subtracts ? tile_subtract : tile_add)(tile, cursor->piece.columns,
                                                          cursor->piece.values, cursor->count);
    if (taken < cursor->count)
        fail_cell(cursor, taken,
                  subtracts ? "go below 0; " SUBTRACT_CURE
                            : "pass 2^64; count with smaller weights or a smaller denominator");
}

static void merge_next_tile(struct heap *heap, size_t count, struct row_sink *sink) {
    struct heap_entry *entries = heap->entries;
    const struct tile_cursor *cursor = entries[0].cursor;
    uint64_t key = entries[0].key, tile = tile_of(key);
    if (!cursor->run->subtracts && tile_of(min64(entries[1].key, entries[2].key)) != tile) {
        row_sink_add(sink, row_of(key), cursor->piece.columns, cursor->piece.values, cursor->count);
        advance_least(entries, count);
        return;
    }

    for (; tile_of(entries[0].key) == tile; advance_least(entries, count))
        take_cells(heap->tile, entries[0].cursor);
    tile_flush(heap->tile, sink, row_of(key), origin_of(key));
}

static void prepare(struct heap *heap, const struct merge_inputs *inputs) {
    heap->capacity = inputs->plan.fan_in;
    heap->cursors = allocate_zeroed(heap->capacity, sizeof *heap->cursors);
    heap->entries = allocate(heap->capacity + 1, sizeof *heap->entries);
    heap->tile = pages_map(sizeof *heap->tile);
}

void heap_merge(struct heap *heap, const struct merge_inputs *inputs, const struct run *runs,
                size_t count, uint32_t first, uint32_t end, struct row_sink *sink) {
    if (!heap->capacity) prepare(heap, inputs);
    for (size_t i = 0; i <= heap->capacity; i++) heap->entries[i].key = NO_TILE;
    for (size_t i = 0; i < count; i++) {
        struct tile_cursor *cursor = &heap->cursors[i];
        *cursor = (struct tile_cursor){&runs[i], .rows = cursor->rows};
        row_cursor_seek(&cursor->rows, &runs[i].frames, first, end);
        heap->entries[i] = (struct heap_entry){next_tile(cursor), cursor};
    }
    for (size_t i = count / 2; i-- > 0;) sift_down(heap->entries, count, i);
    while (heap->entries[0].key != NO_TILE) merge_next_tile(heap, count, sink);
}

void heap_free(struct heap *heap) {
    for (size_t i = 0; i < heap->capacity; i++) row_cursor_free(&heap->cursors[i].rows);
    free(heap->cursors);
    free(heap->entries);
    pages_unmap(heap->tile, sizeof *heap->tile);
}
