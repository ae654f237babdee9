/* A sparse matrix times a block, on all threads. */
#ifndef COOC_SVD_CPU_SPARSE_PRODUCT_H
#define COOC_SVD_CPU_SPARSE_PRODUCT_H

#include "tools/svd/backend.h"

/* Writes a row of BLOCK floats for each of the matrix's rows. */
void sparse_product(const struct csr *matrix, const float *block, float *product, unsigned threads);

#endif
