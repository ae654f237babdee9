#include "tools/nearest/panel.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A member's cell, until all are read and can be laid out by column. */
struct loose_cell {
    uint32_t column, member;
    double value;
};

#define CELL_BYTES (sizeof(struct loose_cell) + sizeof(uint32_t) + sizeof(double))

static size_t longest_row(const struct row_file *file) {
    return min64(header_columns(file->header), file->cells);
}

size_t panel_fixed_bytes(const struct row_file *file) {
    return ((size_t)header_columns(file->header) + 2) * sizeof(size_t) + ROW_CURSOR_BYTES;
}

size_t panel_member_bytes(const struct row_file *file) {
    return longest_row(file) * CELL_BYTES + sizeof(double);
}

/* Appends a row to `cells` as the panel's next member, and returns how many cells it has. */
static size_t read_member(struct panel *panel, struct row_cursor *cursor, uint32_t row,
                          struct loose_cell *cells) {
    size_t count = 0;
    double squares = 0;
    row_cursor_seek(cursor, row, row + 1);
    for (struct piece piece; row_cursor_next(cursor, &piece);)
        for (size_t i = 0; i < piece.count; i++) {
            double value = piece_value(&piece, i);
            if (value == 0) continue;
            cells[count++] = (struct loose_cell){piece.columns[i], (uint32_t)panel->count, value};
            squares += value * value;
        }
    panel->lengths[panel->count++] = sqrt(squares);
    return count;
}

static void lay_out_alone(struct panel *panel, uint32_t columns, const struct loose_cell *cells,
                          size_t count) {
    panel->weights = allocate_zeroed(columns, sizeof *panel->weights);
    for (size_t i = 0; i < count; i++)
        panel->weights[cells[i].column] = cells[i].value / panel->lengths[0];
}

/* A counting sort. Column c is counted at c + 2, so that placing its cells moves starts[c + 1] from
 * its start to its end. */
static void lay_out(struct panel *panel, uint32_t columns, const struct loose_cell *cells,
                    size_t count) {
    size_t *starts = panel->starts = allocate_zeroed((size_t)columns + 2, sizeof *starts);
    panel->members = allocate(count, sizeof *panel->members);
    panel->weights = allocate(count, sizeof *panel->weights);
    for (size_t i = 0; i < count; i++) starts[(size_t)cells[i].column + 2]++;
    for (size_t column = 0; column < columns; column++) starts[column + 2] += starts[column + 1];
    for (size_t i = 0; i < count; i++) {
        size_t place = starts[(size_t)cells[i].column + 1]++;
        panel->members[place] = cells[i].member;
        panel->weights[place] = cells[i].value / panel->lengths[cells[i].member];
    }
}

void panel_load(struct panel *panel, const struct row_file *file, const uint32_t *rows,
                size_t count, size_t room, size_t extra) {
    *panel = (struct panel){.lengths = allocate(count, sizeof *panel->lengths)};
    struct row_cursor *cursor = row_cursor_new(file);
    struct loose_cell *cells = NULL;
    size_t cell_count = 0, capacity = 0;

    /* A row's length is known only once it is read, so there must be room for the longest. */
    size_t needed;
    do {
        cells = grow(cells, &capacity, cell_count + longest_row(file) + 1, sizeof *cells);
        cell_count += read_member(panel, cursor, rows[panel->count], cells + cell_count);
        needed = cell_count * CELL_BYTES + panel_member_bytes(file) + (panel->count + 1) * extra;
    } while (panel->count < count && needed <= room);

    if (panel->count == 1)
        lay_out_alone(panel, header_columns(file->header), cells, cell_count);
    else
        lay_out(panel, header_columns(file->header), cells, cell_count);
    free(cells);
    row_cursor_free(cursor);
}

void panel_free(struct panel *panel) {
    free(panel->lengths);
    free(panel->starts);
    free(panel->members);
    free(panel->weights);
}

static void multiply_alone(const struct panel *panel, const struct piece *piece, double *dot,
                           double *squares) {
    double dot_so_far = *dot, squares_so_far = *squares;
    for (size_t i = 0; i < piece->count; i++) {
        double value = piece_value(piece, i);
        dot_so_far += value * panel->weights[piece->columns[i]];
        squares_so_far += value * value;
    }
    *dot = dot_so_far;
    *squares = squares_so_far;
}

void panel_multiply(const struct panel *panel, const struct piece *piece, double *dots,
                    double *squares) {
    if (panel->count == 1) {
        multiply_alone(panel, piece, dots, squares);
        return;
    }
    double squares_so_far = *squares;
    for (size_t i = 0; i < piece->count; i++) {
        double value = piece_value(piece, i);
        const size_t *start = &panel->starts[piece->columns[i]];
        for (size_t k = start[0]; k < start[1]; k++)
            dots[panel->members[k]] += value * panel->weights[k];
        squares_so_far += value * value;
    }
    *squares = squares_so_far;
}
