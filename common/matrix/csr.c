#include "common/matrix/csr.h"

#include "common/base/memory.h"
#include "common/matrix/scan.h"
#include "common/os/progress.h"

#include <stdlib.h>

size_t csr_bytes(uint32_t rows, uint64_t cells) {
    return ((size_t)rows + 1) * sizeof(uint64_t) + cells * (sizeof(uint32_t) + sizeof(float));
}

struct loading {
    const struct header *header;
    struct csr matrix;
};

static void load_cells(void *context, struct scan_job *job, struct cells *cells) {
    const struct loading *loading = context;
    const struct csr *matrix = &loading->matrix;
    for (uint32_t r = 0; r < cells->row_count; r++) /* a row may be split between threads */
        __atomic_fetch_add(&matrix->starts[cells->row[r] + 1],
                           cells->start[r + 1] - cells->start[r], __ATOMIC_RELAXED);
    memcpy(matrix->column + job->first_item, cells->column, cells->count * sizeof *cells->column);
    float *values = matrix->value + job->first_item;
    if (loading->header->type == STREAM_SCORES) {
        memcpy(values, cells->score, cells->count * sizeof *values);
        return;
    }
    double unit = 1 / (double)loading->header->denominator;
    for (uint32_t i = 0; i < cells->count; i++) values[i] = (float)((double)cells->value[i] * unit);
}

struct csr csr_load(const struct frame_index *index, unsigned threads) {
    uint32_t rows = index->header->rows.count;
    struct csr matrix = {rows, header_columns(index->header),
                         allocate_zeroed((size_t)rows + 1, sizeof *matrix.starts),
                         pages_map(index->cells * sizeof *matrix.column),
                         pages_map(index->cells * sizeof *matrix.value)};
    progress_phase("loading", "bytes", index->bytes);
    scan_index(index, threads,
               &(struct visitor){&(struct loading){index->header, matrix}, .cells = load_cells});
    for (uint32_t row = 0; row < rows; row++) matrix.starts[row + 1] += matrix.starts[row];
    return matrix;
}

void csr_free(struct csr *matrix) {
    pages_unmap(matrix->column, matrix->starts[matrix->rows] * sizeof *matrix->column);
    pages_unmap(matrix->value, matrix->starts[matrix->rows] * sizeof *matrix->value);
    free(matrix->starts);
}
