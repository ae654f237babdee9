#include "tools/svd/word_vectors.h"

#include "common/base/counting_sort.h"
#include "common/base/memory.h"
#include "common/matrix/vector_writer.h"
#include "common/threads/threads.h"

#include <stdlib.h>

enum { SLICES = 64 };

struct word_vectors {
    struct decomposition found;
    size_t dimensions;
    const float *vectors[2];
    float *peaks;  /* for each slice of U's rows, the entry of largest magnitude in each column */
    float *scales; /* of each dimension, with its sign */
};

/* Finds the rows or columns with a non-zero cell. The others' vectors should be exactly 0, but are
 * computed as only nearly 0. */
static bool *find_values(const struct csr *matrix, enum side side) {
    bool *has_value = allocate_zeroed(side == LEFT ? matrix->rows : matrix->columns, sizeof(bool));
    for (size_t row = 0; row < matrix->rows; row++)
        for (uint64_t i = matrix->starts[row]; i < matrix->starts[row + 1]; i++) {
            if (matrix->cells[i].value == 0) continue;
            has_value[side == LEFT ? row : matrix->cells[i].column] = true;
            if (side == LEFT) break;
        }
    return has_value;
}

void find_used(struct decomposition *found, enum vector_choice choice) {
    if (choice != CONTEXT_VECTORS) found->is_used[LEFT] = find_values(found->matrix, LEFT);
    if (choice != WORD_VECTORS) found->is_used[RIGHT] = find_values(found->matrix, RIGHT);
}

/* A row's entries for the block of dimensions from `first` on. */
static const float *entries(const struct word_vectors *self, enum side side, size_t first,
                            size_t row) {
    return self->vectors[side] + first * self->found.backend->lengths[side] + row * BLOCK;
}

static void keep_peaks(float *restrict peaks, const float *values, size_t count) {
    for (size_t d = 0; d < count; d++)
        peaks[d] = fabsf(values[d]) > fabsf(peaks[d]) ? values[d] : peaks[d];
}

static void find_peaks(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct word_vectors *self = context;
    size_t rows = self->found.matrix->rows, rank = self->found.rank;
    for (size_t first = 0; first < rank; first += BLOCK)
        for (size_t row = slice_start(rows, slice, SLICES);
             row < slice_start(rows, slice + 1, SLICES); row++)
            keep_peaks(self->peaks + slice * rank + first, entries(self, LEFT, first, row),
                       min64(BLOCK, rank - first));
}

static void find_scales(struct word_vectors *self, double power, unsigned threads) {
    size_t rank = self->found.rank;
    self->peaks = allocate_zeroed(SLICES * rank, sizeof *self->peaks);
    parallel_for(threads, SLICES, find_peaks, self);
    for (size_t slice = 1; slice < SLICES; slice++)
        keep_peaks(self->peaks, self->peaks + slice * rank, rank);
    for (size_t d = 0; d < rank; d++)
        self->scales[d] = copysignf((float)pow(self->found.values[d], power), self->peaks[d]);
    free(self->peaks);
}

static void fill(const void *context, uint32_t row, float *values) {
    const struct word_vectors *self = context;
    memset(values, 0, self->dimensions * sizeof *values);
    for (enum side side = LEFT; side <= RIGHT; side++) {
        if (!self->found.is_used[side] || !self->found.is_used[side][row]) continue;
        for (size_t first = 0; first < self->found.rank; first += BLOCK) {
            const float *vector = entries(self, side, first, row);
            for (size_t d = first; d < min64(first + BLOCK, self->found.rank); d++)
                values[d] += self->scales[d] * vector[d - first];
        }
    }
}

void write_word_vectors(struct writer *writer, struct header *header, struct decomposition found,
                        const struct svd_options *options, unsigned threads) {
    header->singular_values = allocate_zeroed(options->dimensions, sizeof(float));
    for (size_t d = 0; d < found.rank; d++) header->singular_values[d] = (float)found.values[d];

    struct word_vectors self = {found, options->dimensions,
                                .scales = allocate(found.rank, sizeof(float))};
    if (found.rank) {
        self.vectors[LEFT] = found.backend->fetch(found.backend, LEFT);
        if (found.is_used[RIGHT]) self.vectors[RIGHT] = found.backend->fetch(found.backend, RIGHT);
        find_scales(&self, options->power, threads);
    }
    vectors_write(writer, threads, (struct vector_source){header, fill, &self});
    free(self.scales);
}
