#include "common/linalg/csr.h"

#include "common/base/memory.h"
#include "common/matrix/scan.h"
#include "common/os/progress.h"
#include "common/threads/threads.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SLICES = 16, LOOK_AHEAD = 16 };

size_t csr_bytes(uint32_t rows, uint64_t cells) {
    return ((size_t)rows + 1) * sizeof(uint64_t) + cells * sizeof(struct csr_cell);
}

static struct csr csr_allocate(uint32_t rows, uint32_t columns, uint64_t cells) {
    return (struct csr){rows, columns, allocate_zeroed((size_t)rows + 1, sizeof(uint64_t)),
                        .cells = pages_map((cells + CSR_PADDING) * sizeof(struct csr_cell))};
}

void csr_free(struct csr *matrix) {
    if (!matrix->starts) return;
    pages_unmap(matrix->cells, (csr_cell_count(matrix) + CSR_PADDING) * sizeof *matrix->cells);
    free(matrix->starts);
}

struct loading {
    const struct header *header;
    struct csr matrix;
};

/* A job's state is its largest magnitude, as a float's bits, which order as the floats do. */
static void load_cells(void *context, struct scan_job *job, struct cells *cells) {
    const struct loading *loading = context;
    const struct csr *matrix = &loading->matrix;
    for (uint32_t r = 0; r < cells->row_count; r++) /* a row may be split between threads */
        __atomic_fetch_add(&matrix->starts[cells->row[r] + 1],
                           cells->start[r + 1] - cells->start[r], __ATOMIC_RELAXED);

    struct csr_cell *to = matrix->cells + job->first_item;
    size_t count = cells->count;
    if (loading->header->type == STREAM_SCORES) {
        for (size_t i = 0; i < count; i++)
            to[i] = (struct csr_cell){cells->column[i], cells->score[i]};
    } else {
        double unit = 1 / (double)loading->header->denominator;
        for (size_t i = 0; i < count; i++)
            to[i] = (struct csr_cell){cells->column[i], (float)((double)cells->value[i] * unit)};
    }
    uint32_t largest = load32(job->state);
    for (size_t i = 0; i < count; i++) {
        uint32_t magnitude = load32(&to[i].value) & INT32_MAX;
        largest = magnitude > largest ? magnitude : largest;
    }
    store32(job->state, largest);
}

static void note_largest(void *context, struct scan_job *job) {
    struct csr *matrix = &((struct loading *)context)->matrix;
    matrix->largest = fmaxf(matrix->largest, *(const float *)job->state);
}

struct csr csr_load(const struct frame_index *index, unsigned threads) {
    const struct header *header = index->header;
    struct loading loading = {
        header, csr_allocate(header->rows.count, header_columns(header), index->cells)};
    progress_phase("loading", "bytes", index->bytes);
    scan_index(
        index, threads,
        &(struct visitor){&loading, sizeof(float), .cells = load_cells, .finish = note_largest});
    struct csr matrix = loading.matrix;
    for (uint32_t row = 0; row < matrix.rows; row++) matrix.starts[row + 1] += matrix.starts[row];
    return matrix;
}

uint32_t csr_slice_start(const struct csr *matrix, size_t i, size_t slices) {
    uint64_t cell = (uint64_t)((uint128)(csr_cell_count(matrix) + matrix->rows) * i / slices);
    uint32_t low = 0, high = matrix->rows;
    while (low < high) { /* each row counts as a cell, so that empty ones are shared out too */
        uint32_t middle = low + (high - low) / 2;
        if (matrix->starts[middle] + middle < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A counting sort by column, with a slice of the rows for each thread. */
struct transposing {
    const struct csr *from;
    struct csr to;
    size_t slices;
    uint64_t *positions; /* for each slice, of its next cell in each column */
};

static void count_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct transposing *job = context;
    const struct csr *from = job->from;
    uint64_t *counts = job->positions + slice * from->columns;
    uint64_t end = from->starts[csr_slice_start(from, slice + 1, job->slices)];
    for (uint64_t i = from->starts[csr_slice_start(from, slice, job->slices)]; i < end; i++)
        counts[from->cells[i].column]++;
}

static void scatter_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct transposing *job = context;
    const struct csr *from = job->from;
    const struct csr_cell *cells = from->cells;
    struct csr_cell *to = job->to.cells;
    uint64_t *positions = job->positions + slice * from->columns;
    uint32_t end = csr_slice_start(from, slice + 1, job->slices);
    for (uint32_t row = csr_slice_start(from, slice, job->slices); row < end; row++)
        for (uint64_t i = from->starts[row], stop = from->starts[row + 1]; i < stop; i++) {
            __builtin_prefetch(&to[positions[cells[i + LOOK_AHEAD].column]], true);
            to[positions[cells[i].column]++] = (struct csr_cell){row, cells[i].value};
        }
}

size_t csr_transpose_bytes(uint32_t columns) { return MOST_SLICES * sizeof(uint64_t) * columns; }

void csr_transpose_to(struct csr *to, const struct csr *matrix, unsigned threads) {
    /* Each slice costs a pass over the columns, so it has several cells for each. */
    size_t slices = min64(min64(threads, MOST_SLICES),
                          csr_cell_count(matrix) / (2 * (size_t)matrix->columns + 1) + 1);
    struct transposing job = {matrix, *to, slices, pages_map(csr_transpose_bytes(matrix->columns))};
    to->largest = matrix->largest;
    to->starts[0] = 0;
    parallel_for(threads, job.slices, count_slice, &job);
    for (size_t column = 0, next = 0; column < matrix->columns; column++) {
        for (size_t slice = 0; slice < job.slices; slice++) {
            uint64_t *position = &job.positions[slice * matrix->columns + column],
                     count = *position;
            *position = next;
            next += count;
        }
        job.to.starts[column + 1] = next;
    }
    parallel_for(threads, job.slices, scatter_slice, &job);
    pages_unmap(job.positions, csr_transpose_bytes(matrix->columns));
}

struct csr csr_transpose(const struct csr *matrix, unsigned threads) {
    struct csr transpose = csr_allocate(matrix->columns, matrix->rows, csr_cell_count(matrix));
    csr_transpose_to(&transpose, matrix, threads);
    return transpose;
}
