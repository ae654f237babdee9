/* Checks that a matrix's sums are those of its cells, without adding up every row and column.
 *
 * Each row and each column has a scrambled odd weight. The weighted total of the cells must equal
 * that of the sums, modulo 2^128: one false sum always shows, and several all but certainly. */
#ifndef COOC_STREAM_AUDIT_H
#define COOC_STREAM_AUDIT_H

#include "common/stream/sums.h"

/* A zeroed struct has seen no cells. */
struct audit {
    uint128 by_row, by_column;
};

/* Takes in cells of one row, and returns their sum. */
uint128 audit_cells(struct audit *audit, uint32_t row, const uint32_t *columns,
                    const uint64_t *values, size_t count);
void audit_merge(struct audit *audit, const struct audit *other);

/* Fails unless the cells seen are those that the sums promised. */
void audit_require(const struct audit *audit, const struct sums *sums, const char *name);

NORETURN void fail_false_sums(const char *name);

#endif
