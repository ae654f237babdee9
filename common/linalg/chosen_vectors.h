/* The vectors of some words, in memory. */
#ifndef COOC_LINALG_CHOSEN_VECTORS_H
#define COOC_LINALG_CHOSEN_VECTORS_H

#include "common/matrix/frame_index.h"

/* It owns its arrays. */
struct chosen_vectors {
    uint32_t dimensions, count;
    uint32_t *rows; /* in ascending order */
    float *values;
};

/* Reads only the frames that hold these rows, which may repeat and be in any order. */
struct chosen_vectors chosen_vectors_load(const struct frame_index *index, const uint32_t *rows,
                                          size_t count);
void chosen_vectors_free(struct chosen_vectors *chosen);

/* `row` is one of those loaded. */
const float *chosen_vector(const struct chosen_vectors *chosen, uint32_t row);

/* In doubles, so that no finite floats overflow. */
double dot_product(const float *a, const float *b, size_t count);
double vector_length(const float *values, size_t count);

#endif
