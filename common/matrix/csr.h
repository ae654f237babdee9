/* A whole matrix in memory, as compressed sparse rows of 32-bit floats. */
#ifndef COOC_MATRIX_CSR_H
#define COOC_MATRIX_CSR_H

#include "common/matrix/frame_index.h"

/* Row r has the cells from starts[r] up to starts[r + 1], by column. It owns its arrays. */
struct csr {
    uint32_t rows, columns;
    uint64_t *starts;
    uint32_t *column;
    float *value; /* a score, or a count divided by its denominator */
};

size_t csr_bytes(uint32_t rows, uint64_t cells);
struct csr csr_load(const struct frame_index *index, unsigned threads);
void csr_free(struct csr *matrix);

#endif
