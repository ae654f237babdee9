/* Sorts pairs on all threads, and adds up those of one cell.
 *
 * Pairs are first scattered into buckets by row, and then each bucket is sorted alone. Frequent
 * words have the low ids and most of the pairs, so the higher the id, the more rows share a bucket.
 */
#ifndef COOC_TALLY_PAIR_SORT_H
#define COOC_TALLY_PAIR_SORT_H

#include "common/base/bytes.h"
#include "common/format/header.h"
#include "tools/tally/pair_input.h"

/* The rows from one power of two to the next are divided into 2^BUCKET_BITS buckets. */
enum { BUCKET_BITS = 5, BUCKETS = (32 - BUCKET_BITS + 1) << BUCKET_BITS };

/* The low bits in which the rows of one bucket differ. */
static inline unsigned bucket_row_bits(uint32_t row) {
    return bit_width(row >> BUCKET_BITS | 1) - 1;
}

static inline unsigned bucket_of(uint32_t row) {
    unsigned low_bits = bucket_row_bits(row);
    return (low_bits << BUCKET_BITS) + (row >> low_bits);
}

struct bucket {
    struct pair *pairs;
    size_t count;
};

/* Fills `buckets` with each cell once, in order. They point into `pairs` and `spare`, which each
 * have room for `count`. A cell that overflows is a failure, named by the header's labels. */
void sort_pairs(struct bucket buckets[BUCKETS], struct pair *pairs, struct pair *spare,
                size_t count, const struct header *header, unsigned threads);

#endif
