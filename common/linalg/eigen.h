/* The largest eigenvalues of a symmetric matrix, and their eigenvectors, on all threads.
 *
 * The result does not depend on the number of threads, as it would if OpenBLAS shared out the work.
 * Call blas_open() first. */
#ifndef COOC_LINALG_EIGEN_H
#define COOC_LINALG_EIGEN_H

#include <stddef.h>

/* An eigenproblem's `size` and `count` must be multiples of this. */
enum { EIGEN_STEP = 4 };

struct eigenproblem {
    double *matrix; /* `size` rows, of which only the lower triangle is read; it is overwritten */
    size_t size, count;

    /* The results: the `count` largest values, rising, and a row of `size` for each. */
    double *values, *vectors;
};

/* While it works, it takes up to twice the memory of the matrix. */
void eigendecompose(struct eigenproblem problem, unsigned threads);

#endif
