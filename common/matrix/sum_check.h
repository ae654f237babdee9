/* Checks that a matrix's sums are those of its cells, without adding up every row and column.
 *
 * Each row and each column has a scrambled odd weight. The weighted total of the cells must equal
 * that of the sums, modulo 2^128: one false sum always shows, and several all but certainly. */
#ifndef COOC_MATRIX_SUM_CHECK_H
#define COOC_MATRIX_SUM_CHECK_H

#include "common/format/cell_frame.h"
#include "common/format/sums.h"

/* A zeroed struct has seen no cells. */
struct sum_check {
    uint128 by_row, by_column;
};

void sum_check_add(struct sum_check *check, const struct cells *cells);

/* Adds what `from` has seen, and clears it. */
void sum_check_move(struct sum_check *to, struct sum_check *from);

/* Fails unless the cells seen are those that the sums promised. */
void sum_check_require(const struct sum_check *check, const struct sums *sums, const char *name);

NORETURN void fail_false_sums(const char *name);

#endif
