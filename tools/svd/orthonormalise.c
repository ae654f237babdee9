/* Each pass subtracts the block's projection on the basis, and then turns and scales the block by
 * the eigenvectors of its Gram matrix (Stathopoulos and Wu's SVQB). Passes are repeated until one
 * has changed little: nearly always the second. */
#include "tools/svd/orthonormalise.h"

#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/linalg/blas.h"
#include "common/linalg/eigen.h"

#include <math.h>
#include <stdlib.h>

enum { SQUARE = BLOCK * BLOCK, MOST_PASSES = 20 };

/* A Gram matrix in floats cannot resolve directions that are this much shorter than the longest. */
#define RESOLUTION 1e-3

/* Such a direction is dropped if its coefficients are below this fraction of A's norm. */
#define NEGLIGIBLE 1e-7

/* Inner products below this count as 0. */
#define ORTHOGONAL 2e-6

struct orthonormaliser orthonormaliser_open(struct backend *backend, uint64_t seed) {
    size_t count = backend->capacity * BLOCK;
    return (struct orthonormaliser){backend, seed, .products = allocate(count, sizeof(double)),
                                    .weights = allocate(count, sizeof(float)),
                                    .coefficients = allocate(count, sizeof(double))};
}

void orthonormaliser_close(struct orthonormaliser *self) {
    free(self->products);
    free(self->weights);
    free(self->coefficients);
}

static struct submatrix block_rows(double *values, size_t rows) {
    return (struct submatrix){values, rows, BLOCK, BLOCK};
}

/* The last BLOCK rows of the coefficients, which multiply the block itself. */
static double *factor_of(const struct orthonormaliser *self, size_t block) {
    return self->coefficients + block * BLOCK;
}

/* Subtracts from the block its projection on the vectors from `first` up to it. */
static void subtract_projection(struct orthonormaliser *self, enum side side, size_t first,
                                size_t block) {
    struct span vectors = {side, first, block - first};
    if (!vectors.count) return;
    self->backend->project(self->backend, vectors, block, self->products);
    for (size_t i = 0; i < vectors.count * BLOCK; i++) self->weights[i] = (float)self->products[i];
    self->backend->subtract(self->backend, vectors, block, self->weights);
    add_product(self->coefficients + first * BLOCK, BLOCK,
                block_rows(self->products, vectors.count),
                block_rows(factor_of(self, block), BLOCK));
}

static void randomise(struct orthonormaliser *self, enum side side, size_t block, uint32_t which) {
    self->backend->randomise(self->backend, side, block, which,
                             random_bits(self->seed, self->draws++));
}

/* Returns whether the block was nearly orthonormal already. */
static bool normalise(struct orthonormaliser *self, enum side side, size_t block, bool is_first) {
    struct span vectors = {side, block, BLOCK};
    double gram[SQUARE], directions[SQUARE], squares[BLOCK], turned[SQUARE] = {0};
    double *factor = factor_of(self, block);
    self->backend->project(self->backend, vectors, block, gram);
    eigendecompose((struct eigenproblem){gram, BLOCK, BLOCK, squares, directions}, 1);
    add_product(turned, BLOCK, block_rows(directions, BLOCK), block_rows(factor, BLOCK));

    double longest = sqrt(fmax(squares[BLOCK - 1], is_first ? 0 : 1));
    if (is_first) self->norm = fmax(self->norm, longest);
    uint32_t dropped = 0;
    for (size_t i = 0; i < BLOCK; i++) {
        double length = sqrt(fmax(squares[i], 0)), share = 0;
        bool is_unresolved = length <= RESOLUTION * longest;
        if (is_unresolved) length = RESOLUTION * longest;
        for (size_t j = 0; j < BLOCK; j++)
            share = fmax(share, fabs(length * turned[i * BLOCK + j]));

        bool drops = is_unresolved && share <= NEGLIGIBLE * self->norm;
        dropped |= (uint32_t)drops << i;
        for (size_t j = 0; j < BLOCK; j++) {
            factor[i * BLOCK + j] = drops ? 0 : length * turned[i * BLOCK + j];
            self->weights[j * BLOCK + i] = drops ? 0 : (float)(directions[i * BLOCK + j] / length);
        }
    }
    self->backend->rotate(self->backend, vectors, BLOCK, self->weights);
    if (dropped) randomise(self, side, block, dropped);
    return !is_first && squares[0] > 0.5;
}

/* While the right basis is kept orthogonal, the left stays so by itself unless the matrix is badly
 * conditioned (Simon and Zha). A loss of orthogonality shows soonest in the first block, whose
 * directions are the strongest. */
static bool is_still_orthogonal(struct orthonormaliser *self, size_t block) {
    self->backend->project(self->backend, (struct span){LEFT, 0, BLOCK}, block, self->products);
    for (size_t i = 0; i < SQUARE; i++)
        if (fabs(self->products[i]) > ORTHOGONAL) return false;
    return true;
}

void extend_basis(struct orthonormaliser *self, enum side side, size_t coupled, size_t count) {
    memset(self->coefficients, 0, (count + BLOCK) * BLOCK * sizeof *self->coefficients);
    for (size_t i = 0; i < BLOCK; i++) factor_of(self, count)[i * BLOCK + i] = 1;

    for (int pass = 0;; pass++) {
        if (pass == MOST_PASSES)
            fail(NULL, "the basis cannot be made orthogonal; try another --seed");
        bool is_local = pass == 0 || (pass == 1 && side == LEFT && coupled > BLOCK &&
                                      is_still_orthogonal(self, count));
        subtract_projection(self, side, is_local ? coupled : 0, count);
        if (normalise(self, side, count, pass == 0)) return;
    }
}

void extend_basis_at_random(struct orthonormaliser *self, size_t count) {
    double norm = self->norm; /* random vectors say nothing about A's norm */
    randomise(self, RIGHT, count, UINT32_MAX);
    extend_basis(self, RIGHT, 0, count);
    self->norm = norm;
}
