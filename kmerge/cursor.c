#include "kmerge/cursor.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* The first of numbers[low..high), which rise, that is `least` or more; else `high`. */
static uint32_t first_from(const uint32_t *numbers, uint32_t low, uint32_t high, uint64_t least) {
    if (numbers[high - 1] < least) return high;
    for (uint32_t count = high - low; count > 1;) {
        uint32_t half = count / 2;
        low += numbers[low + half - 1] < least ? half : 0;
        count -= half;
    }
    return low;
}

static bool load_frame(struct cursor *cursor) {
    const struct run *run = cursor->run;
    if (cursor->frame == run->frame_count ||
        run->frames[cursor->frame].first_row >= cursor->end_row)
        return false;
    if (!cursor->cells) cursor->cells = allocate(1, sizeof *cursor->cells);
    struct frame frame = run_frame(run, cursor->frame, &cursor->gathering->store, &cursor->scratch);
    cells_unpack(cursor->cells, &frame, &cursor->gathering->header, run->name);
    cursor->row_index = cursor->at = 0;
    return true;
}

/* Takes the tile that starts at cell `at`. */
static void enter_tile(struct cursor *cursor) {
    const struct cells *cells = cursor->cells;
    uint64_t row = cells->row[cursor->row_index];
    uint64_t origin = cells->column[cursor->at] >> TILE_BITS << TILE_BITS;
    cursor->end = first_from(cells->column, cursor->at, cells->start[cursor->row_index + 1],
                             origin + TILE_WIDTH);
    cursor->key = row < cursor->end_row ? row << 32 | origin | cursor->run->subtracts : NO_TILE;
}

void cursor_seek(struct cursor *cursor, const struct gathering *gathering, const struct run *run,
                 uint32_t first_row, uint32_t end_row) {
    cursor->gathering = gathering;
    cursor->run = run;
    cursor->end_row = end_row;
    cursor->frame = run_find(run, first_row);
    cursor->key = NO_TILE;
    if (!load_frame(cursor)) return;

    const struct cells *cells = cursor->cells;
    cursor->row_index = first_from(cells->row, 0, cells->row_count, first_row);
    cursor->at = cells->start[cursor->row_index];
    enter_tile(cursor);
}

void cursor_advance(struct cursor *cursor) {
    cursor->at = cursor->end;
    cursor->row_index += cursor->at == cursor->cells->start[cursor->row_index + 1];
    if (cursor->at == cursor->cells->count) {
        cursor->frame++;
        cursor->key = NO_TILE;
        if (!load_frame(cursor)) return;
    }
    enter_tile(cursor);
}

void cursor_free(struct cursor *cursor) {
    free(cursor->cells);
    buffer_free(&cursor->scratch);
}
