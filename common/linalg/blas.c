#include "common/linalg/blas.h"

#include "common/base/fail.h"
#include "common/base/memory.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* The address space of the library with Fortran's run-time library, and of its one buffer. */
#define CODE_BYTES (64 * MIB)
#define BUFFER_BYTES (129 * MIB)

/* Fortran takes every argument by its address, then the length of each string, and stores matrices
 * by columns. These names are the same in every build of OpenBLAS, with or without LAPACKE. */
typedef const char *flag;
typedef const int *number;
static void (*dgemm)(flag, flag, number, number, number, const double *, const double *, number,
                     const double *, number, const double *, double *, number, size_t, size_t);
static void (*dsyrk)(flag, flag, number, number, const double *, const double *, number,
                     const double *, double *, number, size_t, size_t);
static void (*dstedc)(flag, number, double *, double *, double *, number, double *, number, int *,
                      number, int *, size_t);
static void (*dstein)(number, const double *, const double *, number, const double *, number,
                      number, double *, number, double *, int *, int *, int *);

#define NUMBER(size) (&(int){(int)(size)})
static const double one = 1;

static void *require(void *found) {
    if (!found)
        fail(NULL, "%s; install OpenBLAS, as make deps does, or add its folder to LD_LIBRARY_PATH",
             dlerror());
    return found;
}

/* If OpenBLAS cannot map its buffer, it tries again for ever. This fails instead. */
static void require_address_space(size_t bytes) {
    void *trial = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (trial == MAP_FAILED)
        fail(NULL, "OpenBLAS needs %zu MiB of address space, and there is not so much left; %s",
             bytes / MIB, more_memory("free some memory"));
    munmap(trial, bytes);
}

void blas_open(void) {
    if (setenv("OPENBLAS_NUM_THREADS", "1", true) || setenv("OMP_NUM_THREADS", "1", true))
        fail_errno(NULL, "set up OpenBLAS");
    require_address_space(CODE_BYTES + BUFFER_BYTES); /* a build for OpenMP maps one as it loads */
    void *library = require(dlopen(OPENBLAS_NAME, RTLD_LAZY));
    dgemm = require(dlsym(library, "dgemm_"));
    dsyrk = require(dlsym(library, "dsyrk_"));
    dstedc = require(dlsym(library, "dstedc_"));
    dstein = require(dlsym(library, "dstein_"));

    /* This call maps the buffer, which later calls use again. */
    require_address_space(BUFFER_BYTES);
    add_gram(&(double){0}, 1, (struct submatrix){&(double){1}, 1, 1, 1});
}

void add_product(double *sum, size_t stride, struct submatrix a, struct submatrix b) {
    dgemm("N", "N", NUMBER(b.columns), NUMBER(a.rows), NUMBER(a.columns), &one, b.at,
          NUMBER(b.stride), a.at, NUMBER(a.stride), &one, sum, NUMBER(stride), 1, 1);
}

void add_gram(double *sum, size_t stride, struct submatrix a) {
    dsyrk("U", "T", NUMBER(a.rows), NUMBER(a.columns), &one, a.at, NUMBER(a.stride), &one, sum,
          NUMBER(stride), 1, 1);
}

void tridiagonal_solve(struct tridiagonal matrix, double *values, double *vectors) {
    size_t size = matrix.size, doubles = size * ((vectors ? size : 0) + 4) + 1, ints = 5 * size + 3;
    double *work = allocate(doubles + size, sizeof *work), *beside = work + doubles;
    int *int_work = allocate(ints, sizeof *int_work), status;
    memcpy(values, matrix.diagonal, size * sizeof *values);
    memcpy(beside, matrix.beside, (size - 1) * sizeof *beside);
    dstedc(vectors ? "I" : "N", NUMBER(size), values, beside, vectors, NUMBER(size), work,
           NUMBER(doubles), int_work, NUMBER(ints), &status, 1);
    if (status) fail(NULL, "LAPACK failed with status %d; try another --seed", status);
    free(work);
    free(int_work);
}

bool tridiagonal_find_vectors(struct tridiagonal matrix, const double *values, size_t count,
                              double *vectors) {
    size_t size = matrix.size;
    double *work = allocate(5 * size, sizeof *work);
    int *int_work = allocate(size + 2 * count, sizeof *int_work), *failed = int_work + size,
        *block_of = failed + count, status;
    for (size_t i = 0; i < count; i++) block_of[i] = 1; /* the matrix is taken as one block */
    dstein(NUMBER(size), matrix.diagonal, matrix.beside, NUMBER(count), values, block_of,
           NUMBER(size), vectors, NUMBER(size), work, int_work, failed, &status);
    free(work);
    free(int_work);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(vectors[i * size])) return false; /* as for a matrix of zeros */
    return status == 0;
}
