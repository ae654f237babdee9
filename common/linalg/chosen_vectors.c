#include "common/linalg/chosen_vectors.h"

#include "common/base/memory.h"
#include "common/format/vector_frame.h"

#include <math.h>
#include <stdlib.h>

static int compare_rows(const void *a, const void *b) {
    return (load32(a) > load32(b)) - (load32(a) < load32(b));
}

static uint32_t sort_distinct(uint32_t *rows, size_t count) {
    qsort(rows, count, sizeof *rows, compare_rows);
    uint32_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || rows[i] != rows[distinct - 1]) rows[distinct++] = rows[i];
    return distinct;
}

struct chosen_vectors chosen_vectors_load(const struct frame_index *index, const uint32_t *rows,
                                          size_t count) {
    size_t dimensions = index->header->dimensions, row_bytes = dimensions * sizeof(float);
    struct chosen_vectors chosen = {index->header->dimensions,
                                    .rows = allocate(count, sizeof *rows)};
    chosen.count = sort_distinct(memcpy(chosen.rows, rows, count * sizeof *rows), count);
    chosen.values = allocate(chosen.count, row_bytes);

    struct vectors *held = allocate_zeroed(1, sizeof *held);
    struct buffer scratch = {0};
    for (size_t i = 0; i < chosen.count; i++) {
        uint32_t row = chosen.rows[i];
        if (row >= held->first_row + held->count) {
            struct frame frame = frame_index_fetch(index, frame_index_find(index, row), &scratch);
            vectors_unpack(held, &frame, chosen.dimensions, index->name);
        }
        memcpy(chosen.values + i * dimensions, held->values + (row - held->first_row) * dimensions,
               row_bytes);
    }
    buffer_free(&scratch);
    free(held);
    return chosen;
}

void chosen_vectors_free(struct chosen_vectors *chosen) {
    free(chosen->rows);
    free(chosen->values);
}

const float *chosen_vector(const struct chosen_vectors *chosen, uint32_t row) {
    const uint32_t *found = bsearch(&row, chosen->rows, chosen->count, sizeof row, compare_rows);
    return chosen->values + (size_t)(found - chosen->rows) * chosen->dimensions;
}

double dot_product(const float *a, const float *b, size_t count) {
    enum { LANES = 8 }; /* separate sums, which the compiler may keep in vector registers */
    double sums[LANES] = {0}, sum = 0;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++) sums[lane] += (double)a[i + lane] * b[i + lane];
    for (; i < count; i++) sum += (double)a[i] * b[i];
    for (size_t lane = 0; lane < LANES; lane++) sum += sums[lane];
    return sum;
}

double vector_length(const float *values, size_t count) {
    return sqrt(dot_product(values, values, count));
}
