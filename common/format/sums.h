/* The row and column sums that go ahead of each run and of counts, and the frames that hold them
 * and other lists of totals. */
#ifndef COOC_FORMAT_SUMS_H
#define COOC_FORMAT_SUMS_H

#include "common/base/bytes.h"
#include "common/format/frame.h"

#include <stdbool.h>

/* A zeroed struct is an empty list. */
struct sum_list {
    uint128 *at; /* one for every row, or column */
    uint32_t count;
};

/* Makes the list at least this long, with zeros in the new places. */
void sum_list_widen(struct sum_list *list, uint32_t count);
void sum_list_copy(struct sum_list *to, const struct sum_list *from);
void sum_list_clear(struct sum_list *list);
void sum_list_free(struct sum_list *list);
uint128 sum_list_total(const struct sum_list *list);

static inline size_t sum_list_bytes(size_t count) { return count * sizeof(uint128); }

/* The sums of a matrix, in units of the header's denominator. A zeroed struct is empty; it owns its
 * lists. */
struct sums {
    struct sum_list rows, columns;

    /* Of boolean counts; else empty and 0. */
    struct sum_list diagonal;
    uint128 windows;

    /* The full sums are what the sums would be if gaps were words too, so they do not depend on the
     * vocabulary. A stream has them if has_full_sums() says so. */
    struct sum_list full_rows, full_columns;
    uint128 full_total;

    /* For the reader. */
    bool wants_full; /* or else it passes over the full sums */
    bool subtracts;  /* the reader subtracts each part's sums, modulo 2^128 */
};

void sums_widen(struct sums *sums, uint32_t rows, uint32_t columns);
void sums_clear(struct sums *sums);
void sums_free(struct sums *sums);

/* Checks that no full sum is below the matrix's own sum, and that the full sums add up to no more
 * than the full total. */
bool full_sums_are_possible(const struct sums *sums);

/* Appends a frame of the non-zero sums from index `from` on. Returns the index to go on from. */
uint32_t sums_pack(struct buffer *out, enum tag tag, const struct sum_list *list, uint32_t from);

/* A matrix's sums of one kind, as they are read. */
struct sum_reading {
    struct sum_list *list; /* to add to; NULL to check them only */
    bool subtracts;
    uint32_t next, limit; /* the next index must be from `next` up to `limit` */
    uint128 total;
};

void sums_unpack(struct sum_reading *reading, const struct frame *frame, const char *name);

#endif
