#include "kmerge/heap.h"

#include "kmerge/merge.h"

#include <stdlib.h>

static uint64_t tile_of(uint64_t key) { return key >> TILE_BITS; }
static uint32_t row_of(uint64_t key) { return (uint32_t)(key >> 32); }
static uint32_t origin_of(uint64_t key) { return (uint32_t)key >> TILE_BITS << TILE_BITS; }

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
    cursor_advance(entries[0].cursor);
    entries[0].key = entries[0].cursor->key;
    sift_down(entries, count, 0);
}

NORETURN static void fail_cell(const struct cursor *cursor, uint32_t cell, const char *fact) {
    const struct header *header = &cursor->gathering->header;
    char scratch[MAX_LABEL_BYTES];
    struct word row = words_at(&header->rows, row_of(cursor->key));
    struct word column = header_column_label(header, cursor->cells->column[cell], scratch);
    fail(cursor->run->name, "the cell (%.*s, %.*s) would %s", (int)row.size, row.text,
         (int)column.size, column.text, fact);
}

static size_t add_tile(const struct accumulator *tile, size_t touched_count,
                       const struct cursor *cursor) {
    const struct cells *cells = cursor->cells;
    uint64_t *value = tile->value;
    uint32_t *touched = tile->touched;
    for (uint32_t i = cursor->at, end = cursor->end; i < end; i++) {
        uint32_t place = cells->column[i] % TILE_WIDTH;
        if (value[place] > ~cells->value[i])
            fail_cell(cursor, i, "pass 2^64; count with smaller weights or a smaller denominator");
        touched_count = accumulate(value, touched, touched_count, place, cells->value[i]);
    }
    return touched_count;
}

static void subtract_tile(const struct accumulator *tile, const struct cursor *cursor) {
    const struct cells *cells = cursor->cells;
    for (uint32_t i = cursor->at; i < cursor->end; i++) {
        uint64_t *value = &tile->value[cells->column[i] % TILE_WIDTH];
        if (__builtin_sub_overflow(*value, cells->value[i], value))
            fail_cell(cursor, i, "go below 0; " SUBTRACT_CURE);
    }
}

static void merge_next_tile(struct heap *heap, size_t count, struct row_sink *sink) {
    struct heap_entry *entries = heap->entries;
    const struct cursor *cursor = entries[0].cursor;
    uint64_t key = entries[0].key, tile = tile_of(key);
    if (!cursor->run->subtracts && tile_of(min64(entries[1].key, entries[2].key)) != tile) {
        row_sink_add(sink, row_of(key), cursor->cells->column + cursor->at,
                     cursor->cells->value + cursor->at, cursor->end - cursor->at);
        advance_least(entries, count);
        return;
    }

    size_t touched = 0;
    for (; tile_of(entries[0].key) == tile; advance_least(entries, count)) {
        cursor = entries[0].cursor;
        if (cursor->run->subtracts)
            subtract_tile(&heap->tile, cursor);
        else
            touched = add_tile(&heap->tile, touched, cursor);
    }
    if (touched < heap->tile.width / 4)
        accumulator_drain(&heap->tile, touched, sink, row_of(key), origin_of(key));
    else
        accumulator_sweep(&heap->tile, sink, row_of(key), origin_of(key));
}

static void prepare(struct heap *heap, const struct gathering *gathering) {
    heap->capacity = gathering->fan_in;
    heap->cursors = allocate_zeroed(heap->capacity, sizeof *heap->cursors);
    heap->entries = allocate(heap->capacity + 1, sizeof *heap->entries);
    accumulator_init(&heap->tile, (uint32_t)min64(header_columns(&gathering->header), TILE_WIDTH));
}

void heap_merge(struct heap *heap, const struct gathering *gathering, const struct run *runs,
                size_t count, uint32_t first, uint32_t end, struct row_sink *sink) {
    if (!heap->capacity) prepare(heap, gathering);
    for (size_t i = 0; i <= heap->capacity; i++) heap->entries[i].key = NO_TILE;
    for (size_t i = 0; i < count; i++) {
        cursor_seek(&heap->cursors[i], gathering, &runs[i], first, end);
        heap->entries[i] = (struct heap_entry){heap->cursors[i].key, &heap->cursors[i]};
    }
    for (size_t i = count / 2; i-- > 0;) sift_down(heap->entries, count, i);
    while (heap->entries[0].key != NO_TILE) merge_next_tile(heap, count, sink);
}

void heap_free(struct heap *heap) {
    for (size_t i = 0; i < heap->capacity; i++) cursor_free(&heap->cursors[i]);
    free(heap->cursors);
    free(heap->entries);
    accumulator_free(&heap->tile);
}
