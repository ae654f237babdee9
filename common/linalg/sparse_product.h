/* Multiplies a sparse matrix by a panel, on all threads. Each row is summed in an order that does
 * not depend on their number. */
#ifndef COOC_LINALG_SPARSE_PRODUCT_H
#define COOC_LINALG_SPARSE_PRODUCT_H

#include "common/linalg/csr.h"
#include "common/linalg/panel_product.h"

struct sparse_factor;

/* Prepares a matrix for multiplying, and borrows it until the factor is closed. This reorders the
 * matrix's cells across rows, so the caller cannot use it as CSR again. */
struct sparse_factor *sparse_factor_open(const struct csr *matrix, unsigned threads);
void sparse_factor_close(struct sparse_factor *factor); /* takes NULL too */

/* The memory of a factor, and of each thread that makes or uses one. */
size_t sparse_factor_bytes(uint64_t cells);
#define SPARSE_THREAD_BYTES ((size_t)1 << 20)

/* The panel has a row for each of the matrix's columns, and the result one for each of its rows. */
void sparse_multiply(const struct sparse_factor *factor, const float *panel, float *result);

#endif
