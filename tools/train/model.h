/* The GloVe model: a vector and a bias for each row (a word) and each column (a context). */
#ifndef COOC_TRAIN_MODEL_H
#define COOC_TRAIN_MODEL_H

#include "tools/train/rule.h"

#include <stdbool.h>
#include <stddef.h>

enum side { WORDS, CONTEXTS };

static inline enum side other_side(enum side side) { return side == WORDS ? CONTEXTS : WORDS; }

/* Vectors are padded with zeros to whole cache lines. */
enum { LINE_FLOATS = 16, MOST_DIMENSIONS = 2000 };

struct model {
    uint32_t sizes[2];
    size_t dimensions, stride; /* the latter with the padding */
    float *vectors[2];
    struct scalars *scalars[2];
};

/* A model with no arrays yet. */
struct model model_shape(uint32_t words, uint32_t contexts, size_t dimensions);
size_t model_bytes(const struct model *model);

/* Makes the arrays, of zeros. */
void model_allocate(struct model *model);
void model_free(struct model *model);

/* Gives it GloVe's small random values. */
void model_randomise(const struct model *model, uint64_t seed, unsigned threads);

static inline float *model_vector(const struct model *model, enum side side, size_t id) {
    return model->vectors[side] + id * model->stride;
}

/* Recomputes a vector's `mean_square`. Call it after changing the vector. */
void model_measure(const struct model *model, enum side side, size_t id);

/* Whether all values are numbers, and small enough to be added. */
bool model_is_finite(const struct model *model);

#endif
