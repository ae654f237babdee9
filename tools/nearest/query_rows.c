#include "tools/nearest/query_rows.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A member's cell, until all are read and can be laid out by column. */
struct loose_cell {
    uint32_t column, member;
    double value;
};

#define CELL_BYTES (sizeof(struct loose_cell) + sizeof(uint32_t) + sizeof(double))

static size_t longest_row(const struct frame_index *matrix) {
    return min64(header_columns(matrix->header), matrix->cells);
}

size_t query_rows_fixed_bytes(const struct frame_index *matrix) {
    return ((size_t)header_columns(matrix->header) + 2) * sizeof(size_t) + ROW_CURSOR_BYTES;
}

size_t query_row_bytes(const struct frame_index *matrix) {
    return longest_row(matrix) * CELL_BYTES + sizeof(double);
}

/* Appends a row to `cells` as the next member, and returns how many cells it has. */
static size_t read_member(struct query_rows *queries, struct row_cursor *cursor,
                          const struct frame_index *matrix, uint32_t row,
                          struct loose_cell *cells) {
    size_t count = 0;
    double squares = 0;
    row_cursor_seek(cursor, matrix, row, row + 1);
    for (struct row_piece piece; row_cursor_next(cursor, &piece);)
        for (size_t i = 0; i < piece.count; i++) {
            double value = piece_value(&piece, i);
            if (value == 0) continue;
            cells[count++] = (struct loose_cell){piece.columns[i], (uint32_t)queries->count, value};
            squares += value * value;
        }
    queries->lengths[queries->count++] = sqrt(squares);
    return count;
}

static void lay_out_alone(struct query_rows *queries, uint32_t columns,
                          const struct loose_cell *cells, size_t count) {
    queries->weights = allocate_zeroed(columns, sizeof *queries->weights);
    for (size_t i = 0; i < count; i++)
        queries->weights[cells[i].column] = cells[i].value / queries->lengths[0];
}

/* A counting sort. Column c is counted at c + 2, so that placing its cells moves starts[c + 1] from
 * its start to its end. */
static void lay_out(struct query_rows *queries, uint32_t columns, const struct loose_cell *cells,
                    size_t count) {
    size_t *starts = queries->starts = allocate_zeroed((size_t)columns + 2, sizeof *starts);
    queries->members = allocate(count, sizeof *queries->members);
    queries->weights = allocate(count, sizeof *queries->weights);
    for (size_t i = 0; i < count; i++) starts[(size_t)cells[i].column + 2]++;
    for (size_t column = 0; column < columns; column++) starts[column + 2] += starts[column + 1];
    for (size_t i = 0; i < count; i++) {
        size_t place = starts[(size_t)cells[i].column + 1]++;
        queries->members[place] = cells[i].member;
        queries->weights[place] = cells[i].value / queries->lengths[cells[i].member];
    }
}

void query_rows_load(struct query_rows *queries, const struct frame_index *matrix,
                     const uint32_t *rows, size_t count, size_t room, size_t extra) {
    *queries = (struct query_rows){.lengths = allocate(count, sizeof *queries->lengths)};
    struct row_cursor cursor = {0};
    struct loose_cell *cells = NULL;
    size_t cell_count = 0, capacity = 0;

    /* A row's length is known only once it is read, so there must be room for the longest. */
    size_t needed;
    do {
        cells = grow(cells, &capacity, cell_count + longest_row(matrix) + 1, sizeof *cells);
        cell_count +=
            read_member(queries, &cursor, matrix, rows[queries->count], cells + cell_count);
        needed = cell_count * CELL_BYTES + query_row_bytes(matrix) + (queries->count + 1) * extra;
    } while (queries->count < count && needed <= room);

    if (queries->count == 1)
        lay_out_alone(queries, header_columns(matrix->header), cells, cell_count);
    else
        lay_out(queries, header_columns(matrix->header), cells, cell_count);
    free(cells);
    row_cursor_free(&cursor);
}

void query_rows_free(struct query_rows *queries) {
    free(queries->lengths);
    free(queries->starts);
    free(queries->members);
    free(queries->weights);
}

static void multiply_alone(const struct query_rows *queries, const struct row_piece *piece,
                           double *dot, double *squares) {
    double dot_so_far = *dot, squares_so_far = *squares;
    for (size_t i = 0; i < piece->count; i++) {
        double value = piece_value(piece, i);
        dot_so_far += value * queries->weights[piece->columns[i]];
        squares_so_far += value * value;
    }
    *dot = dot_so_far;
    *squares = squares_so_far;
}

void query_rows_multiply(const struct query_rows *queries, const struct row_piece *piece,
                         double *dots, double *squares) {
    if (queries->count == 1) {
        multiply_alone(queries, piece, dots, squares);
        return;
    }
    double squares_so_far = *squares;
    for (size_t i = 0; i < piece->count; i++) {
        double value = piece_value(piece, i);
        const size_t *start = &queries->starts[piece->columns[i]];
        for (size_t k = start[0]; k < start[1]; k++)
            dots[queries->members[k]] += value * queries->weights[k];
        squares_so_far += value * value;
    }
    *squares = squares_so_far;
}
