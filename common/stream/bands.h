/* The rule that makes counts the same bytes however they were made. Rows are grouped into bands by
 * their sums alone. Each band starts a frame, and its frames are full but for the last. */
#ifndef COOC_STREAM_BANDS_H
#define COOC_STREAM_BANDS_H

#include "common/stream/header.h"
#include "common/stream/sums.h"

enum { BAND_WEIGHT = 1 << 18 };

/* Borrows the sums. */
struct bands {
    const struct sum_list *row_sums;
    unsigned unit_bits; /* a sum, shifted right by this, estimates the pairs that made it */
    uint32_t columns;
};

struct bands bands_of(const struct header *header, const struct sums *sums);

/* About how many pairs were counted in a row, which is what it costs to make. */
static inline uint64_t bands_row_pairs(const struct bands *bands, uint32_t row) {
    uint128 sum = bands->row_sums->at[row], pairs = sum >> bands->unit_bits;
    return pairs > UINT32_MAX ? UINT32_MAX : max64((uint64_t)pairs, sum > 0);
}

/* The row after the band that starts at `first`. */
uint32_t bands_end(const struct bands *bands, uint32_t first);

#endif
