/* Checks that a matrix's stored sums agree with its cells, without adding up every row and column.
 *
 * Each row and each column gets a pseudo-random odd weight. The weighted total of the cells must
 * equal that of the sums, modulo 2^128. One wrong sum is always detected, and several almost
 * always. */
#ifndef COOC_MATRIX_SUM_CHECK_H
#define COOC_MATRIX_SUM_CHECK_H

#include "common/format/cell_frame.h"
#include "common/format/sums.h"

/* A zeroed struct has seen no cells. */
struct sum_check {
    uint128 by_row, by_column, on_diagonal;
};

/* Takes some cells of the matrix into account. */
void sum_check_add(struct sum_check *check, const struct cells *cells, const struct sums *sums);

/* Adds what `from` has seen, and clears it. */
void sum_check_move(struct sum_check *to, struct sum_check *from);

/* Fails unless the cells seen are those that the sums promised. */
void sum_check_require(const struct sum_check *check, const struct sums *sums, const char *name);

/* Checks a cell of boolean counts. Two words cannot share more windows than either is in, and
 * together they cannot be in more windows than there are. */
static inline bool is_possible_cell(const struct sums *sums, uint32_t row, uint32_t column,
                                    uint64_t both) {
    uint128 a = sums->diagonal.at[row], b = sums->diagonal.at[column];
    return both <= a && both <= b && a + b - both <= sums->windows;
}

NORETURN void fail_impossible_cell(const char *name);
NORETURN void fail_false_sums(const char *name);

#endif
