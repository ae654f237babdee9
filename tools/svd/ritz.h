/* The small matrix B of the Lanczos iteration, and its singular triplets: the Ritz triplets. */
#ifndef COOC_SVD_RITZ_H
#define COOC_SVD_RITZ_H

#include "tools/svd/backend.h"

/* It owns its arrays. */
struct ritz {
    double *b; /* `size` rows and `size + width` columns, with a stride of `capacity` */
    size_t capacity, size, width;

    /* The triplets of B's square part, largest first. */
    double *values;
    double *left;  /* a row of `size` for each */
    double *right; /* a row of `size + width` for each: the left vector times B */
};

struct ritz ritz_open(size_t capacity);
void ritz_close(struct ritz *self);

/* The most memory that it takes, which is during ritz_find(). */
size_t ritz_bytes(size_t capacity);

/* Finds the first `count` triplets, which is a multiple of BLOCK. */
void ritz_find(struct ritz *self, size_t count, unsigned threads);

/* The residual that a triplet would have in exact arithmetic. */
double ritz_residual(const struct ritz *self, size_t i);

#endif
