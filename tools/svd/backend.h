/* The large arrays of the decomposition, and what is done to them, on the CPU or the GPU.
 *
 * Left vectors are as long as a column of the matrix A, and right vectors as long as a row. Each
 * side has a *basis* of `capacity` such vectors, in *blocks* of BLOCK. A block is stored row by
 * row, as are the small matrices that are passed here. A block is identified by the index of its
 * first vector, so every position and count below is a multiple of BLOCK.
 *
 * Every sum is taken in an order that does not depend on the threads. */
#ifndef COOC_SVD_BACKEND_H
#define COOC_SVD_BACKEND_H

#include "common/gpu/device.h"
#include "common/linalg/csr.h"
#include "common/linalg/panel_product.h"

#include <math.h>

enum { BLOCK = PANEL_WIDTH };

enum side { LEFT, RIGHT };

static inline enum side other_side(enum side side) { return side == LEFT ? RIGHT : LEFT; }

struct shape {
    uint32_t sizes[2]; /* the rows of A, and its columns */
    uint64_t cells;
    size_t dimensions; /* to find: at most either size */
    size_t least_capacity, most_capacity;
    unsigned threads;
};

/* The length of a side's vectors. A small matrix is padded with zeros, so that a new block can
 * always be made orthogonal to a full basis. */
static inline size_t padded_length(const struct shape *shape, enum side side) {
    size_t least = shape->most_capacity + 2 * (size_t)BLOCK;
    return shape->sizes[side] > least ? shape->sizes[side] : least;
}

/* Gives a vector of random_centred() values, whose variance is 1/12, a length of about 1. */
static inline float random_scale(size_t length) { return sqrtf(12 / (float)length); }

/* Neighbouring vectors of a basis. */
struct span {
    enum side side;
    size_t first, count;
};

struct backend {
    size_t capacity, lengths[2];

    /* Borrows A until close(), and makes its transpose. It may move A's cells out of their rows. */
    void (*start)(struct backend *self, const struct csr *matrix);

    /* The block `to` becomes A (on the left) or its transpose (on the right) times the block `from`
     * of the other side. */
    void (*multiply)(struct backend *self, enum side side, size_t to, size_t from);

    /* Writes the inner products of these vectors with those of a block, as a matrix of
     * vectors.count rows and BLOCK columns. */
    void (*project)(struct backend *self, struct span vectors, size_t block, double *products);

    /* Subtracts these vectors times `weights` from another block. `weights` has vectors.count rows
     * and BLOCK columns. */
    void (*subtract)(struct backend *self, struct span vectors, size_t block, const float *weights);

    /* Replaces the first `kept` of these vectors with all of them times `weights`, which has
     * vectors.count rows and `kept` columns. */
    void (*rotate)(struct backend *self, struct span vectors, size_t kept, const float *weights);

    /* Each vector of a block whose bit is set in `which` becomes random, of length about 1. */
    void (*randomise)(struct backend *self, enum side side, size_t block, uint32_t which,
                      uint64_t seed);

    /* The blocks of the first `dimensions` vectors in host memory, until close(). Call it once a
     * side. */
    const float *(*fetch)(struct backend *self, enum side side);

    void (*close)(struct backend *self);
};

/* What the CPU's back end takes at a capacity, and for each thread. */
size_t cpu_bytes(const struct shape *shape, size_t capacity);
size_t cpu_thread_bytes(const struct shape *shape);

/* The GPU's back end comes from gpu_open(), which takes the shape and chooses the capacity that the
 * card has room for. */
struct backend *cpu_open(const struct shape *shape, size_t capacity);

#endif
