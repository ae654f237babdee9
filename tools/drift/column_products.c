#include "tools/drift/column_products.h"

#include "common/base/simd.h"

#define UNROLLED _Pragma("GCC unroll 8")

/* Defines multiply_FORM() for vectors of LANES doubles. It works on tiles of the result that are
 * LANES rows by COLUMN_STEP columns, whose sums fill eight registers. The vectors are spelt out,
 * since GCC 12 turns the plain loops into slower code that reads past the end of the matrix. */
/* clang-format off */
#define PRODUCT_FORM(form, TARGET, LANES)                                                          \
    __attribute__(TARGET)                                                                          \
    SPECIALISED void tile_##form(double *products, struct column_matrix matrix, size_t row,        \
                                 size_t column) {                                                  \
        typedef double lanes                                                                       \
            __attribute__((vector_size((LANES) * sizeof(double)), aligned(8), may_alias));         \
        lanes sums[LANES][COLUMN_STEP / (LANES)] = {0};                                            \
        size_t terms = matrix.is_upper ? row + (LANES) : matrix.rows;                              \
        for (size_t term = 0; term < terms; term++) {                                              \
            const double *values = matrix.values + term * matrix.columns;                          \
            UNROLLED for (size_t i = 0; i < (LANES); i++)                                          \
                UNROLLED for (size_t j = 0; j < COLUMN_STEP / (LANES); j++)                        \
                    sums[i][j] += values[row + i] * ((const lanes *)(values + column))[j];         \
        }                                                                                          \
        UNROLLED for (size_t i = 0; i < (LANES); i++)                                              \
            UNROLLED for (size_t j = 0; j < COLUMN_STEP / (LANES); j++)                            \
                ((lanes *)(products + (row + i) * matrix.columns + column))[j] = sums[i][j];       \
    }                                                                                              \
                                                                                                   \
    __attribute__(TARGET)                                                                          \
    static void multiply_##form(double *products, struct column_matrix matrix) {                   \
        for (size_t column = 0; column < matrix.columns; column += COLUMN_STEP)                    \
            for (size_t row = 0; row < column + COLUMN_STEP; row += (LANES))                       \
                tile_##form(products, matrix, row, column);                                        \
    }
/* clang-format on */

PRODUCT_FORM(portable, (), 2)
#ifdef __x86_64__
PRODUCT_FORM(avx2, (WIDE_AVX2), 4)
#endif

void multiply_columns(double *products, const struct column_matrix *matrix) {
    FASTEST(multiply)(products, *matrix);
}
