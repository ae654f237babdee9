/* Sorts pairs on all threads, and adds up those of one cell.
 *
 * Pairs are first dealt into shelves by row, and then each shelf is sorted alone. Shelves widen
 * with the row's number, as floating-point numbers do, so frequent words do not crowd one shelf. */
#ifndef COOC_TALLY_PAIR_SORT_H
#define COOC_TALLY_PAIR_SORT_H

#include "common/base/bytes.h"
#include "common/format/header.h"
#include "tools/tally/intake.h"

/* Each doubling of the row's number has 2^SHELF_BITS shelves. */
enum { SHELF_BITS = 5, SHELVES = (32 - SHELF_BITS + 1) << SHELF_BITS };

/* The low bits in which the rows of one shelf differ. */
static inline unsigned shelf_row_bits(uint32_t row) { return bit_width(row >> SHELF_BITS | 1) - 1; }

static inline unsigned shelf_of(uint32_t row) {
    unsigned low_bits = shelf_row_bits(row);
    return (low_bits << SHELF_BITS) + (row >> low_bits);
}

struct shelf {
    struct pair *pairs;
    size_t count;
};

/* Fills `shelves` with each cell once, in order. They point into `pairs` and `spare`, which each
 * have room for `count`. A cell that overflows is a failure, named by the header's labels. */
void sort_pairs(struct shelf shelves[SHELVES], struct pair *pairs, struct pair *spare, size_t count,
                const struct header *header, unsigned threads);

#endif
