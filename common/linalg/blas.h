/* OpenBLAS and LAPACKE, for callers that split their work among threads themselves.
 *
 * A linked OpenBLAS starts a thread for each core before main(), whatever -j says, and its sums
 * depend on their number. So it is loaded only after it has been told to start none. */
#ifndef COOC_LINALG_BLAS_H
#define COOC_LINALG_BLAS_H

#include <cblas.h>
#include <lapacke.h>

extern struct blas {
    __typeof__(cblas_sgemm) *sgemm;
    __typeof__(cblas_dgemm) *dgemm;
    __typeof__(cblas_dsyrk) *dsyrk;
    __typeof__(LAPACKE_dsyevd) *dsyevd;
} blas;

/* What a calling thread touches of OpenBLAS's own buffers. */
#define BLAS_THREAD_BYTES ((size_t)2 << 20)

/* Fills in `blas`, or fails. Call it while no other thread reads the environment. Returns how many
 * threads, up to `wanted`, may use it at once. */
unsigned blas_open(unsigned wanted);

#endif
