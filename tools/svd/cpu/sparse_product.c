/* Each cell reads a row of the block from wherever it lies, so this is bound by the caches. Tiling
 * the columns costs more than it saves: most cells are in the frequent words' columns anyway. */
#include "tools/svd/cpu/sparse_product.h"

#include "common/base/simd.h"
#include "common/threads/threads.h"

enum {
    PIECE_CELLS = 1024, /* a long row is summed in pieces, which bounds the rounding */
    ROWS_AHEAD = 24,
    CELLS_AHEAD = CSR_PADDING,
    LEAST_SLICE_CELLS = 1 << 15,
    MOST_SLICES = 1024,
};

struct product {
    const struct csr *matrix;
    const float *block;
    float *result;
    size_t slices;
};

SPECIALISED void add_piece(const struct product *product, uint64_t first, uint64_t end,
                           float *restrict sum) {
    const struct csr_cell *cells = product->matrix->cells;
    float piece[BLOCK] = {0};
    for (uint64_t i = first; i < end; i++) {
        __builtin_prefetch(&cells[i + CELLS_AHEAD]);
        const float *ahead = product->block + (size_t)cells[i + ROWS_AHEAD].column * BLOCK;
        __builtin_prefetch(ahead);
        __builtin_prefetch(ahead + BLOCK / 2);
        const float *row = product->block + (size_t)cells[i].column * BLOCK;
        for (size_t j = 0; j < BLOCK; j++) piece[j] += cells[i].value * row[j];
    }
    for (size_t j = 0; j < BLOCK; j++) sum[j] += piece[j];
}

SPECIALISED void multiply_slice(const struct product *product, size_t slice, unsigned thread) {
    (void)thread;
    const struct csr *matrix = product->matrix;
    uint32_t end = csr_slice_start(matrix, slice + 1, product->slices);
    for (size_t row = csr_slice_start(matrix, slice, product->slices); row < end; row++) {
        float *sum = memset(product->result + row * BLOCK, 0, BLOCK * sizeof *sum);
        for (uint64_t i = matrix->starts[row], stop = matrix->starts[row + 1]; i < stop;
             i += PIECE_CELLS)
            add_piece(product, i, min64(i + PIECE_CELLS, stop), sum);
    }
}

IN_EACH_WIDTH(multiply_slice, (void *product, size_t slice, unsigned thread),
              (product, slice, thread))

void sparse_product(const struct csr *matrix, const float *block, float *product,
                    unsigned threads) {
    size_t slices = min64(csr_cell_count(matrix) / LEAST_SLICE_CELLS + 1, MOST_SLICES);
    parallel_for(threads, slices, WIDEST(multiply_slice),
                 &(struct product){matrix, block, product, slices});
}
