/* The row and column sums that go ahead of each run and of counts. */
#ifndef COOC_FORMAT_SUMS_H
#define COOC_FORMAT_SUMS_H

#include "common/base/bytes.h"
#include "common/format/frame.h"

#include <stdbool.h>

struct sum_list {
    uint128 *at; /* one for every row, or column; over the header's denominator */
    uint32_t count;
};

/* A zeroed struct is empty; it owns its lists. */
struct sums {
    struct sum_list rows, columns;

    /* Of boolean counts; else empty and 0. */
    struct sum_list diagonal;
    uint128 windows;

    bool subtracts; /* the reader takes a part's sums away from these, modulo 2^128 */
};

/* Makes the lists at least this long, with zeros in the new places. */
void sums_widen(struct sums *sums, uint32_t rows, uint32_t columns);
void sum_list_widen(struct sum_list *list, uint32_t count);
void sum_list_free(struct sum_list *list);
void sums_clear(struct sums *sums);
void sums_free(struct sums *sums);
size_t sums_bytes(uint32_t rows, uint32_t columns);
uint128 sum_list_total(const struct sum_list *list);

/* Appends a frame of the non-zero sums from index `from` on. Returns the index to go on from. */
uint32_t sums_pack(struct buffer *out, enum tag tag, const struct sum_list *list, uint32_t from);

/* A matrix's sums of one kind, as they are read. */
struct sum_reading {
    struct sum_list *list; /* to add to; NULL to check them only */
    bool subtracts;
    uint32_t next, limit; /* the indices that may still come */
    uint128 total;
};

void sums_unpack(struct sum_reading *reading, const struct frame *frame, const char *name);

#endif
