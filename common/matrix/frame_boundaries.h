/* The rule that makes counts the same bytes however they were made. Rows are cut into groups by
 * their sums alone. Each group starts a frame, and its frames are full but for the last. */
#ifndef COOC_MATRIX_FRAME_BOUNDARIES_H
#define COOC_MATRIX_FRAME_BOUNDARIES_H

#include "common/format/header.h"
#include "common/format/sums.h"

enum { ROW_GROUP_WEIGHT = 1 << 18 };

/* Borrows the sums. */
struct row_groups {
    const struct sum_list *row_sums;
    unsigned unit_bits; /* a sum, shifted right by this, estimates the pairs that made it */
    uint32_t columns;
};

struct row_groups row_groups_of(const struct header *header, const struct sums *sums);

/* About how many pairs were counted in a row, which is what it costs to make. */
static inline uint64_t pairs_in_row(const struct row_groups *groups, uint32_t row) {
    uint128 sum = groups->row_sums->at[row], pairs = sum >> groups->unit_bits;
    return pairs > UINT32_MAX ? UINT32_MAX : max64((uint64_t)pairs, sum > 0);
}

/* The row after the group that starts at `first`. */
uint32_t row_group_end(const struct row_groups *groups, uint32_t first);

#endif
