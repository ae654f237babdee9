/* The routines that we take from OpenBLAS, for small matrices of doubles that are stored by rows.
 *
 * A linked OpenBLAS starts a thread for each core before main(), whatever -j says, and its sums
 * depend on their number. So it is loaded only after it has been told to start none. A serial build
 * of it is not safe among threads, so only one thread may call these, except where they say so. */
#ifndef COOC_LINALG_BLAS_H
#define COOC_LINALG_BLAS_H

#include <stdbool.h>
#include <stddef.h>

/* Loads OpenBLAS, or fails. Call it once, before the others, while no other thread is running. */
void blas_open(void);

/* A part of a matrix, whose rows lie `stride` apart. */
struct submatrix {
    double *at;
    size_t rows, columns, stride;
};

/* Adds a times b to the matrix at `sum`. */
void add_product(double *sum, size_t stride, struct submatrix a, struct submatrix b);

/* Adds a times its own transpose to the lower triangle of the matrix at `sum`. */
void add_gram(double *sum, size_t stride, struct submatrix a);

/* A symmetric tridiagonal matrix. beside[i] lies between diagonal[i] and diagonal[i + 1]. */
struct tridiagonal {
    size_t size;
    double *diagonal, *beside;
};

/* Finds all the eigenvalues, rising. Unless `vectors` is NULL, it gets their eigenvectors as its
 * rows. */
void tridiagonal_solve(struct tridiagonal matrix, double *values, double *vectors);

/* Finds the eigenvectors of `count` rising eigenvalues by inverse iteration, or returns false. They
 * are made orthogonal to each other, which takes a time that grows with the square of `count`.
 * Several threads may call this at once. */
bool tridiagonal_find_vectors(struct tridiagonal matrix, const double *values, size_t count,
                              double *vectors);

#endif
