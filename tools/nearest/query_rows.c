#include "tools/nearest/query_rows.h"

#include "common/base/memory.h"
#include "common/base/simd.h"

#include <math.h>
#include <stdlib.h>

/* A member's cell, until all are read and can be laid out by column. */
struct loose_cell {
    uint32_t column, member;
    double value;
};

#define CELL_BYTES (sizeof(struct loose_cell) + sizeof(uint32_t) + sizeof(double))

enum { BLOCK_COLUMNS = 64 };

struct column_block {
    uint64_t used;       /* a bit for each column in which some member has a cell */
    uint32_t first_slot; /* the number of such columns in earlier blocks */
};

static size_t block_count(uint32_t columns) { return divide_up(columns, BLOCK_COLUMNS); }
static size_t starts_bytes(size_t slots) { return (slots + 2) * sizeof(size_t); }

/* For so many cells, in the smaller of the two layouts. */
static size_t table_bytes(uint32_t columns, size_t cells) {
    return min64(starts_bytes(columns),
                 starts_bytes(cells) + block_count(columns) * sizeof(struct column_block));
}

/* A row's length is known only once it is read, but it is within that of its frames. */
static size_t most_cells(const struct frame_index *matrix, uint32_t row) {
    size_t cells = 0;
    for (size_t i = frame_index_find(matrix, row);
         i < matrix->count && matrix->places[i].first_row <= row; i++)
        cells += matrix->places[i].count;
    return min64(cells, header_columns(matrix->header));
}

struct query_need query_rows_need(const struct frame_index *matrix, const uint32_t *rows,
                                  size_t count) {
    size_t cells = 0;
    for (size_t i = 0; i < count; i++) cells = max64(cells, most_cells(matrix, rows[i]));
    return (struct query_need){table_bytes(header_columns(matrix->header), cells),
                               cells * CELL_BYTES + sizeof(double)};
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

static uint64_t bit_of(uint32_t column) { return (uint64_t)1 << column % BLOCK_COLUMNS; }

/* Of a column that is used. */
static uint32_t slot_of(const struct column_block *blocks, uint32_t column) {
    const struct column_block *block = &blocks[column / BLOCK_COLUMNS];
    return block->first_slot + (uint32_t)__builtin_popcountll(block->used & (bit_of(column) - 1));
}

/* Gives slots to the cells' columns only, puts them in place of those, and counts them. */
static uint32_t give_slots(struct query_rows *queries, uint32_t columns, struct loose_cell *cells,
                           size_t count) {
    struct column_block *blocks = allocate_zeroed(block_count(columns), sizeof *blocks);
    for (size_t i = 0; i < count; i++)
        blocks[cells[i].column / BLOCK_COLUMNS].used |= bit_of(cells[i].column);
    uint32_t slots = 0;
    for (size_t i = 0; i < block_count(columns); i++) {
        blocks[i].first_slot = slots;
        slots += (uint32_t)__builtin_popcountll(blocks[i].used);
    }
    for (size_t i = 0; i < count; i++) cells[i].column = slot_of(blocks, cells[i].column);
    queries->blocks = blocks;
    return slots;
}

/* A counting sort. Slot s is counted at s + 2, so that placing its cells moves starts[s + 1] from
 * its start to its end. */
static void lay_out(struct query_rows *queries, uint32_t slots, const struct loose_cell *cells,
                    size_t count) {
    size_t *starts = queries->starts = allocate_zeroed((size_t)slots + 2, sizeof *starts);
    queries->members = allocate(count, sizeof *queries->members);
    queries->weights = allocate(count, sizeof *queries->weights);
    for (size_t i = 0; i < count; i++) starts[(size_t)cells[i].column + 2]++;
    for (size_t slot = 0; slot < slots; slot++) starts[slot + 2] += starts[slot + 1];
    for (size_t i = 0; i < count; i++) {
        size_t place = starts[(size_t)cells[i].column + 1]++;
        queries->members[place] = cells[i].member;
        queries->weights[place] = cells[i].value / queries->lengths[cells[i].member];
    }
}

static size_t member_bytes(size_t members, size_t cells, size_t extra) {
    return cells * CELL_BYTES + members * (sizeof(double) + extra);
}

void query_rows_load(struct query_rows *queries, const struct frame_index *matrix,
                     const uint32_t *rows, size_t count, size_t room, size_t extra) {
    *queries = (struct query_rows){.lengths = allocate(count, sizeof *queries->lengths)};
    uint32_t columns = header_columns(matrix->header);
    struct row_cursor cursor = {0};
    struct loose_cell *cells = NULL;
    size_t cell_count = 0, capacity = 0;
    do {
        size_t member = queries->count, most = cell_count + most_cells(matrix, rows[member]);
        if (member && member_bytes(member + 1, most, extra) + table_bytes(columns, most) > room)
            break;
        cells = grow(cells, &capacity, most + 1, sizeof *cells);
        cell_count += read_member(queries, &cursor, matrix, rows[member], cells + cell_count);
    } while (queries->count < count);

    if (member_bytes(queries->count, cell_count, extra) + starts_bytes(columns) > room)
        lay_out(queries, give_slots(queries, columns, cells, cell_count), cells, cell_count);
    else if (queries->count == 1)
        lay_out_alone(queries, columns, cells, cell_count);
    else
        lay_out(queries, columns, cells, cell_count);
    free(cells);
    row_cursor_free(&cursor);
}

void query_rows_free(struct query_rows *queries) {
    free(queries->lengths);
    free(queries->blocks);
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

SPECIALISED void multiply_all(const struct query_rows *queries, bool has_blocks,
                              const struct row_piece *piece, double *dots, double *squares) {
    double squares_so_far = *squares;
    for (size_t i = 0; i < piece->count; i++) {
        double value = piece_value(piece, i);
        uint32_t column = piece->columns[i];
        squares_so_far += value * value;
        if (has_blocks && !(queries->blocks[column / BLOCK_COLUMNS].used & bit_of(column)))
            continue;
        const size_t *start =
            &queries->starts[has_blocks ? slot_of(queries->blocks, column) : column];
        for (size_t k = start[0]; k < start[1]; k++)
            dots[queries->members[k]] += value * queries->weights[k];
    }
    *squares = squares_so_far;
}

void query_rows_multiply(const struct query_rows *queries, const struct row_piece *piece,
                         double *dots, double *squares) {
    if (queries->blocks)
        multiply_all(queries, true, piece, dots, squares);
    else if (queries->starts)
        multiply_all(queries, false, piece, dots, squares);
    else
        multiply_alone(queries, piece, dots, squares);
}
