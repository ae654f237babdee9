/* Decides where counts are cut into frames, so that equal matrices are equal bytes however they
 * were made. Rows are divided into groups by their sums alone. Each group starts a new frame, and
 * all its frames but the last are full. */
#ifndef COOC_MATRIX_FRAME_BOUNDARIES_H
#define COOC_MATRIX_FRAME_BOUNDARIES_H

#include "common/format/header.h"
#include "common/format/sums.h"

enum { ROW_GROUP_WEIGHT = 1 << 18 };

/* Borrows the sums. */
struct row_groups {
    const struct sum_list *row_sums;
    unsigned unit_bits; /* a row's sum >> unit_bits estimates its number of pairs */
    uint32_t columns;
};

struct row_groups row_groups_of(const struct header *header, const struct sums *sums);

/* About how many pairs were counted in a row, which is what it costs to make. */
static inline uint64_t pairs_in_row(const struct row_groups *groups, uint32_t row) {
    uint128 sum = groups->row_sums->at[row], pairs = sum >> groups->unit_bits;
    return pairs > UINT32_MAX ? UINT32_MAX : max64((uint64_t)pairs, sum > 0);
}

/* Returns the end of the group that starts at row `first`: the first row of the next group. */
uint32_t row_group_end(const struct row_groups *groups, uint32_t first);

#endif
