/* A whole matrix in memory, as compressed sparse rows of 32-bit floats. */
#ifndef COOC_LINALG_CSR_H
#define COOC_LINALG_CSR_H

#include <stddef.h>
#include <stdint.h>

struct frame_index;

/* For loops that look ahead: this many cells of zeros follow the last. */
enum { CSR_PADDING = 256 };

struct csr_cell {
    uint32_t column;
    float value; /* a score, or a count divided by its denominator */
};

/* Row r has the cells from starts[r] up to starts[r + 1], by column. It owns its arrays. */
struct csr {
    uint32_t rows, columns;
    uint64_t *starts;
    struct csr_cell *cells;
    float largest; /* the largest absolute value */
};

static inline uint64_t csr_cell_count(const struct csr *matrix) {
    return matrix->starts[matrix->rows];
}

size_t csr_bytes(uint32_t rows, uint64_t cells);

struct csr csr_load(const struct frame_index *index, unsigned threads);

/* Transposing needs csr_transpose_bytes() of memory in addition to the two matrices. */
struct csr csr_transpose(const struct csr *matrix, unsigned threads);
void csr_transpose_to(struct csr *to, const struct csr *matrix,
                      unsigned threads); /* `to` is already allocated */
size_t csr_transpose_bytes(uint32_t columns);

/* The first row of slice i, when rows are cut into `slices` with about as many cells in each. */
uint32_t csr_slice_start(const struct csr *matrix, size_t i, size_t slices);

/* Takes a zeroed struct too. */
void csr_free(struct csr *matrix);

#endif
