/* The frames that hold a matrix's cells. Rows and columns count from 0. */
#ifndef COOC_FORMAT_CELL_FRAME_H
#define COOC_FORMAT_CELL_FRAME_H

#include "common/format/frame.h"
#include "common/format/header.h"

/* One frame's cells, by row and then column; its first and last rows may go on in other frames.
 * Row row[i] has the cells from start[i] up to start[i + 1], and at least one. At 320 KiB, this
 * belongs on the heap. A zeroed struct is empty. */
struct cells {
    uint32_t count, row_count;
    uint32_t row[FRAME_ITEMS];
    uint32_t start[FRAME_ITEMS + 1];
    uint32_t column[FRAME_ITEMS];
    union {
        uint64_t value[FRAME_ITEMS]; /* runs and counts: above 0, over the header's denominator */
        float score[FRAME_ITEMS];    /* scores: finite */
    };
};

/* As much of one row as one frame holds. It points into the frame's cells. */
struct row_piece {
    uint32_t row;
    size_t count;
    const uint32_t *columns;
    const uint64_t *values; /* of runs and counts; else NULL */
    const float *scores;    /* of scores; else NULL */
};

/* A score, or a count that is not yet divided by its denominator. */
static inline double piece_value(const struct row_piece *piece, size_t i) {
    return piece->scores ? piece->scores[i] : (double)piece->values[i];
}

/* `i` is below row_count. */
static inline struct row_piece cells_piece(const struct cells *cells, uint32_t i,
                                           enum stream_type type) {
    uint32_t start = cells->start[i];
    struct row_piece piece = {cells->row[i], cells->start[i + 1] - start, cells->column + start,
                              type == STREAM_SCORES ? NULL : cells->value + start,
                              type == STREAM_SCORES ? cells->score + start : NULL};
    return piece;
}

/* Removes the cells whose counts are `too_small` or less from one row, and returns how many
 * stay. */
static inline size_t keep_frequent(uint64_t too_small, uint32_t *columns, uint64_t *values,
                                   size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t value = values[i];
        columns[kept] = columns[i];
        values[kept] = value;
        kept += value > too_small;
    }
    return kept;
}

/* Adds `added` (> 0) cells to `row`. The caller fills in their columns and values, before or
 * after. */
static inline void cells_extend(struct cells *cells, uint32_t row, uint32_t added) {
    if (cells->row_count == 0 || cells->row[cells->row_count - 1] != row)
        cells->row[cells->row_count++] = row;
    cells->count += added;
    cells->start[cells->row_count] = cells->count;
}

static inline void cells_clear(struct cells *cells) {
    cells->count = cells->row_count = cells->start[0] = 0;
}

/* Appends the cells, if there are any, to `out` as one frame. Leaves `cells` empty. */
void cells_pack(struct buffer *out, struct cells *cells, enum stream_type type);

/* Appends a score, having first packed the cells to `out` if they fill a frame. */
static inline void cells_add_score(struct buffer *out, struct cells *cells, uint32_t row,
                                   uint32_t column, float score) {
    if (cells->count == FRAME_ITEMS) cells_pack(out, cells, STREAM_SCORES);
    cells->column[cells->count] = column;
    cells->score[cells->count] = score;
    cells_extend(cells, row, 1);
}

struct packed_list {
    const void *widths, *blocks;
    size_t block_bytes;
};

/* The columns and values of a frame of counts, already packed by the GPU. All is borrowed. */
struct packed_cells {
    uint32_t first_column, last_column;
    struct packed_list column_gaps, values;
};

/* As cells_pack(), where `cells` has only the rows and their sizes, and `packed` has the rest. */
void cells_pack_rows(struct buffer *out, struct cells *cells, const struct packed_cells *packed);

/* Verifies a frame, unpacks it, and checks its order, its bounds and its values. */
void cells_unpack(struct cells *cells, const struct frame *frame, const struct header *header,
                  const char *name);

/* The same checks, for a frame whose cells are not wanted. */
void cells_check(struct cells *scratch, const struct frame *frame, const struct header *header,
                 const char *name);

#endif
