#include "tools/svd/ritz.h"

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/linalg/blas.h"
#include "common/linalg/eigen.h"

#include <stdlib.h>

struct ritz ritz_open(size_t capacity) {
    size_t square = capacity * capacity;
    return (struct ritz){allocate(square, sizeof(double)),
                         capacity,
                         .width = BLOCK,
                         .values = allocate(capacity, sizeof(double)),
                         .left = allocate(square, sizeof(double)),
                         .right = allocate(square, sizeof(double))};
}

void ritz_close(struct ritz *self) {
    free(self->b);
    free(self->values);
    free(self->left);
    free(self->right);
}

/* This struct has three square matrices, and eigendecompose() takes two more. */
size_t ritz_bytes(size_t capacity) { return 5 * capacity * (capacity + BLOCK) * sizeof(double); }

/* Returns the block of B's columns at `column` without its leading rows of zeros, and sets `first`
 * to the first row kept. Few rows remain, except after a restart and where a block was made
 * orthogonal to the whole left basis. */
static struct submatrix used_part(const struct ritz *self, size_t column, size_t *first) {
    size_t at = 0, rows = min64(column + BLOCK, self->size), stride = self->capacity;
    double *block = self->b + column;
    while (at < (rows - 1) * BLOCK && block[at / BLOCK * stride + at % BLOCK] == 0) at++;
    *first = at / BLOCK;
    return (struct submatrix){block + *first * stride, rows - *first, BLOCK, stride};
}

static void reverse_rows(double *rows, size_t count, size_t length) {
    for (size_t low = 0, high = count - 1; low < high; low++, high--)
        for (size_t j = 0; j < length; j++) {
            double value = rows[low * length + j];
            rows[low * length + j] = rows[high * length + j];
            rows[high * length + j] = value;
        }
}

/* The left vectors are the eigenvectors of the square part times its transpose. */
void ritz_find(struct ritz *self, size_t count, unsigned threads) {
    size_t size = self->size, wide = size + self->width, first;
    double *gram = memset(self->right, 0, size * size * sizeof *gram);
    for (size_t column = 0; column < size; column += BLOCK) {
        struct submatrix part = used_part(self, column, &first);
        add_gram(gram + first * size + first, size, part);
    }
    eigendecompose((struct eigenproblem){gram, size, count, self->values, self->left}, threads);
    reverse_rows(self->values, count, 1);
    reverse_rows(self->left, count, size);
    for (size_t i = 0; i < count; i++) self->values[i] = sqrt(fmax(self->values[i], 0));

    memset(self->right, 0, count * wide * sizeof *self->right);
    for (size_t column = 0; column < wide; column += BLOCK) {
        struct submatrix part = used_part(self, column, &first);
        add_product(self->right + column, wide,
                    (struct submatrix){self->left + first, count, part.rows, size}, part);
    }
}

double ritz_residual(const struct ritz *self, size_t i) {
    const double *pending = self->right + i * (self->size + self->width) + self->size;
    double squares = 0;
    for (size_t j = 0; j < self->width; j++) squares += pending[j] * pending[j];
    return sqrt(squares);
}
