/* Makes a block orthonormal, and orthogonal to the basis before it. */
#ifndef COOC_SVD_ORTHONORMALISE_H
#define COOC_SVD_ORTHONORMALISE_H

#include "tools/svd/backend.h"

struct orthonormaliser {
    struct backend *backend;
    uint64_t seed, draws; /* of random vectors */
    double norm;          /* the longest product so far, which is at most the matrix's norm */

    /* Buffers, of capacity by BLOCK. */
    double *products;
    float *weights;

    /* The result: the old block is the basis, up to and with the new block, times this. */
    double *coefficients;
};

struct orthonormaliser orthonormaliser_open(struct backend *backend, uint64_t seed);
void orthonormaliser_close(struct orthonormaliser *self);

/* Works on the block that follows the basis's first `count` vectors. But for rounding, it is known
 * to be orthogonal to those before `coupled`. Where it has too few independent vectors, random ones
 * take their places, with coefficients of 0. */
void extend_basis(struct orthonormaliser *self, enum side side, size_t coupled, size_t count);

/* The same with a block of random vectors, on the right. */
void extend_basis_at_random(struct orthonormaliser *self, size_t count);

#endif
