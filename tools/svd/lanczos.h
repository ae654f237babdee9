/* Finds the largest singular triplets by block Lanczos bidiagonalisation, with thick restarts. */
#ifndef COOC_SVD_LANCZOS_H
#define COOC_SVD_LANCZOS_H

#include "tools/svd/backend.h"
#include "tools/svd/stopwatch.h"

/* A fraction of the largest singular value. Smaller singular values count as 0, and a residual of
 * this size is always accepted. */
#define ZERO_SHARE 1e-5

struct lanczos_settings {
    double tolerance;
    uint64_t seed;
    unsigned threads;
    struct stopwatch *watch;
    const char *name;        /* of the input */
    const char *memory_flag; /* that bounds the capacity */
};

/* Sets a shape's capacities, from its dimensions. */
void lanczos_plan(struct shape *shape);

/* The host memory of the small matrices. */
size_t lanczos_bytes(size_t capacity);

/* Leaves the singular vectors at the front of the two bases, and their values in `values`. Returns
 * how many values are above 0; the rest, up to `dimensions`, are zeros. It measures the true
 * residuals at the end, and fails if one exceeds the tolerance. */
size_t lanczos_run(struct backend *backend, size_t dimensions, struct lanczos_settings settings,
                   double *values);

#endif
