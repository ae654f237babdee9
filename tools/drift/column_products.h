/* The dot products of a matrix's columns with each other, in doubles and with the same bits on
 * every processor. OpenBLAS is not safe among threads in every build, so it cannot do this. */
#ifndef COOC_DRIFT_COLUMN_PRODUCTS_H
#define COOC_DRIFT_COLUMN_PRODUCTS_H

#include <stdbool.h>
#include <stddef.h>

enum { COLUMN_STEP = 8 };

/* It borrows its values, which are stored by rows. */
struct column_matrix {
    const double *values;
    size_t rows, columns; /* `columns` is a multiple of COLUMN_STEP */
    bool is_upper;        /* it is square, and all on and below its diagonal is 0 */
};

/* Writes the dot product of columns i and j to row i, column j of the square matrix `products`, for
 * each i < j. Its other entries may be overwritten. */
void multiply_columns(double *products, const struct column_matrix *matrix);

#endif
