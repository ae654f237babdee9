/* Adds up the cells of one row in a dense array, and reads them out in order without sorting. */
#ifndef COOC_MATRIX_ROW_ACCUMULATOR_H
#define COOC_MATRIX_ROW_ACCUMULATOR_H

#include "common/matrix/count_writer.h"

/* It has three arrays of sums, and a row uses whichever suits its size. Everything is zero between
 * rows. It owns its arrays. */
struct accumulator {
    uint32_t width;
    uint64_t *value;
    uint32_t *narrow;  /* 32-bit sums, for rows that cannot overflow them */
    uint8_t *low;      /* 8-bit sums that carry into `value`; 0 only if the whole sum is */
    uint32_t *touched; /* the places that are not 0, in any order; has room for one more */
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

/* These pass each value that is not 0 to the sink, at column `origin` + its place (modulo 2^32),
 * and clear it. The sparse one visits only the places in `touched`. The dense ones scan all of
 * `value` or `narrow`, for a row that was added up without that list. */
void accumulator_flush_sparse(struct accumulator *accumulator, size_t touched_count,
                              struct row_sink *sink, uint32_t row, uint32_t origin);
void accumulator_flush_dense(struct accumulator *accumulator, struct row_sink *sink, uint32_t row,
                             uint32_t origin);
void accumulator_flush_dense_narrow(struct accumulator *accumulator, struct row_sink *sink,
                                    uint32_t row, uint32_t origin);

/* The same for a row in `low`. All of its carries into `value` lie below place `carried`. */
void accumulator_flush_low(struct accumulator *accumulator, uint32_t carried, struct row_sink *sink,
                           uint32_t row, uint32_t origin);

#endif
