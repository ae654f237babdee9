/* Checks that a matrix's sums are those of its cells, without adding up every row and column.
 *
 * Each row and each column has a scrambled odd weight. The weighted total of the cells must equal
 * that of the sums, modulo 2^128: one false sum always shows, and several all but certainly. */
#ifndef COOC_MATRIX_SUM_CHECK_H
#define COOC_MATRIX_SUM_CHECK_H

#include "common/format/sums.h"

/* A zeroed struct has seen no cells. */
struct sum_check {
    uint128 by_row, by_column;
};

/* Takes in cells of one row, and returns their sum. */
uint128 sum_check_add(struct sum_check *sum_check, uint32_t row, const uint32_t *columns,
                      const uint64_t *values, size_t count);
void sum_check_merge(struct sum_check *sum_check, const struct sum_check *other);

/* Fails unless the cells seen are those that the sums promised. */
void sum_check_require(const struct sum_check *sum_check, const struct sums *sums,
                       const char *name);

NORETURN void fail_false_sums(const char *name);

#endif
