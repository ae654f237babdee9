/* --top: the best cells of a row, whether it comes whole or in pieces. */
#ifndef COOC_PMI_TOP_H
#define COOC_PMI_TOP_H

#include "common/base/bytes.h"
#include "common/format/cell_frame.h"

/* Keeps the `top` (> 0) highest scores, ties by column, in their order. Returns how many are left.
 * `scratch` has room for `count`. */
size_t top_keep(size_t top, uint32_t *columns, float *scores, size_t count, uint64_t *scratch);

/* What is left of a row that spans frames. A zeroed struct holds no row; it owns its arrays. */
struct split_row {
    uint32_t row;
    uint128 sum; /* of the counts seen so far, kept or not: 0 if it holds no row */
    uint32_t *columns;
    float *scores;
    uint64_t *scratch;
    size_t count, capacity;
};

/* Adds the row's next cells, and drops those that can no longer be among the `top`. */
void split_row_add(struct split_row *split, size_t top, const uint32_t *columns,
                   const float *scores, size_t count);

/* Appends the row's `top` best to `out`, as frames of their own, by way of the empty `cells`.
 * Then it holds no row. */
void split_row_pack(struct split_row *split, size_t top, struct cells *cells, struct buffer *out);

static inline void split_row_clear(struct split_row *split) { split->sum = split->count = 0; }
void split_row_free(struct split_row *split);

#endif
