/* Each cell reads the panel's row for its column. Taken row by row, most of those reads miss the
 * cache. So each row is cut into *pieces* of equal length, and the pieces of a *band* of
 * neighbouring rows are sorted by their first columns. A band then sweeps through the panel once,
 * and its rows share what they read. That is twice as fast with 400,000 columns, and 1.2 times with
 * 74,000.
 *
 * The first cells of a row, which are left over when the rest is cut, are its *head*. A band's
 * cells are its heads, in the order of the rows, and then its pieces. */
#include "common/linalg/sparse_product.h"

#include "common/base/counting_sort.h"
#include "common/base/memory.h"
#include "common/base/simd.h"
#include "common/threads/threads.h"

#include <stdlib.h>

enum {
    PIECE_CELLS = 32,
    MOST_BAND_ROWS = 2048,
    BANDS_A_THREAD = 3, /* at least */
    SORT_KEY_BITS = 12,
    ROWS_AHEAD = 24, /* of the panel */
    CELLS_AHEAD = CSR_PADDING - PIECE_CELLS,
    LINE_CELLS = 64 / sizeof(struct csr_cell),
};

struct piece {
    struct csr_cell cells[PIECE_CELLS];
};

/* A row of the result. Doubles keep the rounding of a long row as small as that of one piece. */
struct row_sums {
    double at[PANEL_WIDTH];
};

struct sparse_factor {
    struct csr matrix;
    unsigned threads;
    uint32_t *band_starts; /* with the end of the last */
    size_t bands;

    /* Each piece's row within its band, at the position of its first cell over PIECE_CELLS. */
    uint16_t *piece_rows;

    struct row_sums *sums; /* MOST_BAND_ROWS for each thread */
};

struct band {
    const uint64_t *starts; /* of its rows, as they were */
    size_t rows, piece_count;
    struct csr_cell *heads;
    struct piece *pieces;
    uint16_t *piece_rows;
};

SPECIALISED void prefetch_piece(const struct csr_cell *cells) {
    for (size_t i = 0; i < PIECE_CELLS; i += LINE_CELLS) __builtin_prefetch(cells + i);
}

static size_t head_cells(const uint64_t *starts, size_t row) {
    return (starts[row + 1] - starts[row]) % PIECE_CELLS;
}

static struct band band_at(const struct sparse_factor *factor, size_t index) {
    const uint32_t *first = &factor->band_starts[index];
    const uint64_t *starts = factor->matrix.starts + *first;
    size_t rows = first[1] - first[0], pieces_start = starts[0];
    for (size_t row = 0; row < rows; row++) pieces_start += head_cells(starts, row);
    return (struct band){starts,
                         rows,
                         (starts[rows] - pieces_start) / PIECE_CELLS,
                         factor->matrix.cells + starts[0],
                         (struct piece *)(factor->matrix.cells + pieces_start),
                         factor->piece_rows + pieces_start / PIECE_CELLS};
}

/* Moves the heads to the front of the band, and notes the row of each piece. */
static void gather_heads(struct band band) {
    size_t head_count = (size_t)((struct csr_cell *)band.pieces - band.heads);
    struct csr_cell *heads = allocate(head_count, sizeof *heads), *head = heads + head_count;
    for (size_t row = band.rows, piece = band.piece_count; row--;) {
        const struct csr_cell *cells = band.heads + (band.starts[row] - band.starts[0]);
        size_t size = head_cells(band.starts, row),
               pieces = (band.starts[row + 1] - band.starts[row]) / PIECE_CELLS;
        head = memcpy(head - size, cells, size * sizeof *cells);
        piece -= pieces;
        memmove(band.pieces + piece, cells + size, pieces * sizeof *band.pieces);
        for (size_t i = 0; i < pieces; i++) band.piece_rows[piece + i] = (uint16_t)row;
    }
    memcpy(band.heads, heads, head_count * sizeof *heads);
    free(heads);
}

/* A counting sort by the top bits of the first column. It keeps each row's pieces in order. */
static void sort_pieces(struct band band, uint32_t columns) {
    unsigned shift = bit_width(columns >> SORT_KEY_BITS);
    uint32_t positions[1 << SORT_KEY_BITS] = {0},
                            *places = allocate(band.piece_count, sizeof *places);
    for (size_t i = 0; i < band.piece_count; i++)
        positions[places[i] = band.pieces[i].cells[0].column >> shift]++;
    counts_to_positions(positions, 1 << SORT_KEY_BITS, 1);
    for (size_t i = 0; i < band.piece_count; i++) places[i] = positions[places[i]]++;

    for (uint32_t i = 0; i < band.piece_count; i++)
        for (uint32_t place; (place = places[i]) != i;) {
            prefetch_piece(band.pieces[places[place]].cells);
            struct piece piece = band.pieces[place];
            uint16_t row = band.piece_rows[place];
            band.pieces[place] = band.pieces[i];
            band.piece_rows[place] = band.piece_rows[i];
            band.pieces[i] = piece;
            band.piece_rows[i] = row;
            places[i] = places[place];
            places[place] = place;
        }
    free(places);
}

static void arrange_band(void *context, size_t index, UNUSED unsigned thread) {
    const struct sparse_factor *factor = context;
    struct band band = band_at(factor, index);
    gather_heads(band);
    sort_pieces(band, factor->matrix.columns);
}

static void cut_into_bands(struct sparse_factor *factor) {
    const struct csr *matrix = &factor->matrix;
    uint64_t enough_cells = csr_cell_count(matrix) / BANDS_A_THREAD / factor->threads;
    size_t capacity = 0;
    for (uint32_t row = 0;; factor->bands++) {
        factor->band_starts = grow(factor->band_starts, &capacity, factor->bands + 1, sizeof row);
        uint32_t first = factor->band_starts[factor->bands] = row;
        if (row == matrix->rows) return;
        while (row < matrix->rows && row - first < MOST_BAND_ROWS &&
               matrix->starts[row] - matrix->starts[first] <= enough_cells)
            row++;
    }
}

/* The rows of the pieces, and their places while they are sorted. */
size_t sparse_factor_bytes(uint64_t cells) {
    return cells / PIECE_CELLS * (sizeof(uint16_t) + sizeof(uint32_t));
}

static size_t scratch_bytes(unsigned threads) {
    return threads * sizeof(struct row_sums) * MOST_BAND_ROWS;
}

struct sparse_factor *sparse_factor_open(const struct csr *matrix, unsigned threads) {
    struct sparse_factor *factor = allocate(1, sizeof *factor);
    *factor = (struct sparse_factor){
        *matrix, threads,
        .piece_rows = allocate(csr_cell_count(matrix) / PIECE_CELLS, sizeof(uint16_t)),
        .sums = pages_map(scratch_bytes(threads))};
    cut_into_bands(factor);
    parallel_for(threads, factor->bands, arrange_band, factor);
    return factor;
}

void sparse_factor_close(struct sparse_factor *factor) {
    if (!factor) return;
    pages_unmap(factor->sums, scratch_bytes(factor->threads));
    free(factor->piece_rows);
    free(factor->band_starts);
    free(factor);
}

struct product {
    const struct sparse_factor *factor;
    const float *panel;
    float *result;
};

SPECIALISED void add_cell(float *restrict sums, const struct csr_cell *cell, const float *panel) {
    const float *ahead = panel + (size_t)cell[ROWS_AHEAD].column * PANEL_WIDTH;
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + PANEL_WIDTH / 2);
    const float *row = panel + (size_t)cell->column * PANEL_WIDTH;
    for (size_t j = 0; j < PANEL_WIDTH; j++) sums[j] += cell->value * row[j];
}

/* Even and odd cells have their own sums, so that one addition need not wait for the last. */
SPECIALISED void add_cells(struct row_sums *restrict sums, const struct csr_cell *cells,
                           size_t count, const float *panel) {
    float even[PANEL_WIDTH] = {0}, odd[PANEL_WIDTH] = {0};
    prefetch_piece(cells + CELLS_AHEAD);
#pragma GCC unroll 1
    for (size_t i = 0; i + 1 < count; i += 2) {
        add_cell(even, cells + i, panel);
        add_cell(odd, cells + i + 1, panel);
    }
    if (count % 2) add_cell(even, cells + count - 1, panel);
    for (size_t j = 0; j < PANEL_WIDTH; j++) sums->at[j] += even[j] + odd[j];
}

SPECIALISED void multiply_band(const struct product *product, size_t index, unsigned thread) {
    const struct sparse_factor *factor = product->factor;
    const float *panel = product->panel;
    struct band band = band_at(factor, index);
    struct row_sums *sums = factor->sums + (size_t)thread * MOST_BAND_ROWS;

    const struct csr_cell *head = band.heads;
    for (size_t row = 0; row < band.rows; head += head_cells(band.starts, row++)) {
        sums[row] = (struct row_sums){0};
        add_cells(&sums[row], head, head_cells(band.starts, row), panel);
    }
    for (size_t i = 0; i < band.piece_count; i++)
        add_cells(&sums[band.piece_rows[i]], band.pieces[i].cells, PIECE_CELLS, panel);

    float *result = product->result + (size_t)factor->band_starts[index] * PANEL_WIDTH;
    for (size_t row = 0; row < band.rows; row++)
        for (size_t j = 0; j < PANEL_WIDTH; j++)
            result[row * PANEL_WIDTH + j] = (float)sums[row].at[j];
}

IN_TWO_WIDTHS(multiply_band, (void *product, size_t index, unsigned thread),
              (product, index, thread))

void sparse_multiply(const struct sparse_factor *factor, const float *panel, float *result) {
    parallel_for(factor->threads, factor->bands, FASTEST(multiply_band),
                 &(struct product){factor, panel, result});
}
