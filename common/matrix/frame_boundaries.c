#include "common/matrix/frame_boundaries.h"

struct row_groups row_groups_of(const struct header *header, const struct sums *sums) {
    /* A pair is assumed to weigh 1/4 to 1/2, the usual mean of weights that fall with distance. */
    return (struct row_groups){&sums->rows, bit_width(header->denominator / 4),
                               header_columns(header)};
}

uint32_t row_group_end(const struct row_groups *groups, uint32_t first) {
    uint32_t row = first;
    for (uint64_t weight = 0; row < groups->row_sums->count && weight < ROW_GROUP_WEIGHT; row++)
        weight += min64(pairs_in_row(groups, row), groups->columns);
    return row;
}
