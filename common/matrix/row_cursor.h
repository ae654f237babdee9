/* Reads chosen rows of a matrix. Each thread needs a cursor of its own. */
#ifndef COOC_MATRIX_ROW_CURSOR_H
#define COOC_MATRIX_ROW_CURSOR_H

#include "common/format/cell_frame.h"
#include "common/matrix/frame_index.h"

/* A zeroed struct is ready for row_cursor_seek(). It owns its buffers. */
struct row_cursor {
    const struct frame_index *index;
    uint32_t first_row, end_row;
    size_t next_frame;
    uint32_t next_piece; /* in `cells` */
    struct cells *cells;
    struct buffer scratch;
};

/* The memory that a cursor takes, with a frame of the usual size. */
#define ROW_CURSOR_BYTES (sizeof(struct cells) + FRAME_MAX_BYTES / 4)

/* After a seek, row_cursor_next() gives the pieces of the rows from `first` up to `end`, in order.
 * Each lasts until the next call. */
void row_cursor_seek(struct row_cursor *cursor, const struct frame_index *index, uint32_t first,
                     uint32_t end);
bool row_cursor_next(struct row_cursor *cursor, struct row_piece *piece);
void row_cursor_free(struct row_cursor *cursor);

/* Warns that a word which the user asked about has no cells. */
void warn_of_empty_row(const struct frame_index *index, uint32_t row);

#endif
