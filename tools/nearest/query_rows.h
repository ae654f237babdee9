/* The rows that one pass over the matrix compares all others with, each scaled to length 1.
 *
 * They are laid out by column, so that a cell of the matrix meets only the rows that share it. */
#ifndef COOC_NEAREST_QUERY_ROWS_H
#define COOC_NEAREST_QUERY_ROWS_H

#include "common/matrix/row_cursor.h"

/* A member is one of the query rows, numbered by its position here. A zeroed struct is empty; it
 * owns its arrays. */
struct query_rows {
    size_t count;
    double *lengths; /* each member's length before scaling; 0 for a row of zeros */

    /* The members' cells, grouped by column into slots. Slot s has the entries of `members` and
     * `weights` from starts[s] up to starts[s + 1]. If memory allows, slot s is column s, and a
     * single member is just a dense array of weights. Otherwise `blocks` maps the columns in use to
     * slots. */
    struct column_block *blocks;
    size_t *starts;
    uint32_t *members;
    double *weights;
};

/* The memory needed to load the largest of `rows` by itself. Loading also takes a row cursor. */
struct query_need {
    size_t table, row;
};
struct query_need query_rows_need(const struct frame_index *matrix, const uint32_t *rows,
                                  size_t count);

/* Loads as many of `rows` as fit in `room` bytes, and at least one. It leaves `extra` bytes for
 * each. */
void query_rows_load(struct query_rows *queries, const struct frame_index *matrix,
                     const uint32_t *rows, size_t count, size_t room, size_t extra);
void query_rows_free(struct query_rows *queries);

/* Adds the piece's products with each member to `dots`, and its squares to `squares`. The sums go
 * cell by cell, so that they do not depend on where frames are cut. */
void query_rows_multiply(const struct query_rows *queries, const struct row_piece *piece,
                         double *dots, double *squares);

#endif
