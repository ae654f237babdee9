/* Eigenvectors are orthonormal and fit their values, and have the same bits on any threads. */
#include "common/linalg/blas.h"
#include "common/linalg/eigen.h"
#include "tests/unit/check.h"

#include <math.h>
#include <string.h>

enum { LARGEST = 200, COUNT = 12 };

typedef double entry(size_t row, size_t column);

/* Its eigenvalues are 2 - 2 cos(i pi / (size + 1)). */
static double chain(size_t row, size_t column) { return row == column ? 2 : -(row == column + 1); }
static double ones(size_t row, size_t column) { return row >= column; }
static double zeros(size_t row, size_t column) { return row < column; }
static double copies(size_t row, size_t column) { return row / 4 == column / 4; }
static double noise(size_t row, size_t column) {
    uint64_t state = row * LARGEST + column;
    return (double)(check_random(&state) % 2001) / 1000 - 1;
}

static struct result { double values[LARGEST], vectors[LARGEST * LARGEST]; } results[2];

static void solve(struct result *result, entry *at, size_t size, size_t count, unsigned threads) {
    static double matrix[LARGEST * LARGEST];
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++) matrix[i * size + j] = j <= i ? at(i, j) : NAN;
    eigendecompose((struct eigenproblem){matrix, size, count, result->values, result->vectors},
                   threads);
}

/* Returns the values. */
static const double *check_matrix(entry *at, size_t size, size_t count) {
    solve(&results[0], at, size, count, 1);
    solve(&results[1], at, size, count, 3);
    const double *values = results[0].values, *vectors = results[0].vectors;
    for (size_t i = 0; i < count * size; i++) CHECK(vectors[i] == results[1].vectors[i]);
    for (size_t k = 0; k < count; k++) {
        const double *vector = vectors + k * size;
        CHECK(k == 0 || values[k - 1] <= values[k]);
        for (size_t i = 0; i < size; i++) {
            double sum = 0;
            for (size_t j = 0; j < size; j++) sum += (j <= i ? at(i, j) : at(j, i)) * vector[j];
            CHECK(fabs(sum - values[k] * vector[i]) < 1e-10);
        }
        for (size_t other = 0; other <= k; other++) {
            double dot = 0;
            for (size_t j = 0; j < size; j++) dot += vector[j] * vectors[other * size + j];
            CHECK(fabs(dot - (other == k)) < 1e-8);
        }
    }
    return values;
}

int main(void) {
    blas_open();
    for (size_t size = COUNT; size <= LARGEST; size += LARGEST - COUNT) {
        const double *values = check_matrix(chain, size, COUNT);
        for (size_t i = 0; i < COUNT; i++)
            CHECK(fabs(values[i] - 2 - 2 * cos((double)(COUNT - i) * M_PI / (double)(size + 1))) <
                  1e-12);
        CHECK(fabs(check_matrix(ones, size, COUNT)[COUNT - 1] - (double)size) < 1e-10);
        CHECK(check_matrix(zeros, size, COUNT)[0] == 0);
        CHECK(fabs(check_matrix(copies, size, COUNT)[COUNT - 3] - 4) < 1e-12);
        check_matrix(noise, size, COUNT);
    }
    check_matrix(copies, LARGEST, 128); /* with a cluster too large for inverse iteration */
    return 0;
}
