/* Makes a block orthonormal, and orthogonal to the basis before it. */
#ifndef COOC_SVD_ORTHONORMALISE_H
#define COOC_SVD_ORTHONORMALISE_H

#include "tools/svd/backend.h"

struct orthonormaliser {
    struct backend *backend;
    uint64_t seed, draws; /* for random vectors: the seed, and how many draws were made */
    double norm;          /* the greatest length seen so far: a lower bound on A's norm */

    /* Buffers, of capacity by BLOCK. */
    double *products;
    float *weights;

    /* The result. The basis, including the new block, times this matrix gives the original
     * block. */
    double *coefficients;
};

struct orthonormaliser orthonormaliser_open(struct backend *backend, uint64_t seed);
void orthonormaliser_close(struct orthonormaliser *self);

/* Orthonormalises the block that follows the basis's first `count` vectors. Apart from rounding, it
 * must already be orthogonal to the vectors before `coupled`. If some of its vectors are linearly
 * dependent, random ones take their places, with coefficients of 0. */
void extend_basis(struct orthonormaliser *self, enum side side, size_t coupled, size_t count);

/* The same with a block of random vectors, on the right. */
void extend_basis_at_random(struct orthonormaliser *self, size_t count);

#endif
