/* Adds up the cells of one row in a dense array, and reads them out in order without sorting. */
#ifndef COOC_MATRIX_ROW_ACCUMULATOR_H
#define COOC_MATRIX_ROW_ACCUMULATOR_H

#include "common/matrix/count_writer.h"

/* All zero between rows. It owns its arrays. */
struct accumulator {
    uint32_t width;
    uint64_t *value;
    uint32_t *narrow; /* in place of `value`, for sums that fit: twice as many stay in the cache */
    uint8_t *low; /* or a part of each sum, never 0 unless that is, while `value` has the rest */
    uint32_t *touched; /* the places that are not 0, each once, in any order; one to spare */
    uint64_t *marks;   /* a bit for each place, while reading out */
    uint64_t *groups;  /* a bit for each word of marks */
    uint64_t *regions; /* a bit for each word of groups */
};

size_t accumulator_bytes(uint32_t width);
void accumulator_init(struct accumulator *accumulator, uint32_t width);
void accumulator_free(struct accumulator *accumulator);

/* Adds to a place and returns the new length of the list of those touched. It has no branch, and
 * the caller keeps that length in a register. */
static inline size_t accumulate(uint64_t *value, uint32_t *touched, size_t touched_count,
                                uint32_t place, uint64_t amount) {
    uint64_t before = value[place];
    value[place] = before + amount;
    touched[touched_count] = place;
    return touched_count + ((before == 0) & (amount != 0));
}

/* These give the sink each value that is not 0, at column `origin` + its place (modulo 2^32), and
 * clear it. The first looks only at the places touched. The second looks at all, and so suits a row
 * with so many additions that they were made without a list; so does the third, in `narrow`. */
void accumulator_flush_sparse(struct accumulator *accumulator, size_t touched_count,
                              struct row_sink *sink, uint32_t row, uint32_t origin);
void accumulator_flush_dense(struct accumulator *accumulator, struct row_sink *sink, uint32_t row,
                             uint32_t origin);
void accumulator_flush_dense_narrow(struct accumulator *accumulator, struct row_sink *sink,
                                    uint32_t row, uint32_t origin);

/* The same for `low`, which is quick to search. `value` is 0 from place `carried` on. */
void accumulator_flush_low(struct accumulator *accumulator, uint32_t carried, struct row_sink *sink,
                           uint32_t row, uint32_t origin);

#endif
