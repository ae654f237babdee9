#include "tools/drift/column_products.h"

#include "common/base/simd.h"

enum { TILE_ROWS = 4 };

/* The sums of a tile stay in registers. */
SPECIALISED void multiply_tile(double *products, const struct column_matrix *matrix, size_t row,
                               size_t column) {
    double sums[TILE_ROWS][COLUMN_STEP] = {0};
    size_t terms = matrix->is_upper ? row + TILE_ROWS : matrix->rows;
    for (size_t term = 0; term < terms; term++) {
        const double *values = matrix->values + term * matrix->columns;
#pragma GCC unroll 4
        for (size_t i = 0; i < TILE_ROWS; i++)
            for (size_t j = 0; j < COLUMN_STEP; j++)
                sums[i][j] += values[row + i] * values[column + j];
    }
    for (size_t i = 0; i < TILE_ROWS; i++)
        memcpy(products + (row + i) * matrix->columns + column, sums[i], sizeof sums[i]);
}

SPECIALISED void multiply(double *products, const struct column_matrix *matrix) {
    for (size_t column = 0; column < matrix->columns; column += COLUMN_STEP)
        for (size_t row = 0; row < column + COLUMN_STEP; row += TILE_ROWS)
            multiply_tile(products, matrix, row, column);
}

IN_EACH_WIDTH(multiply, (double *products, const struct column_matrix *matrix), (products, matrix))

void multiply_columns(double *products, const struct column_matrix *matrix) {
    WIDEST(multiply)(products, matrix);
}
