/* Adds up a row's cells in TILE_WIDTH columns: few enough for their sums to stay in the cache,
 * however large the vocabulary. */
#ifndef COOC_KMERGE_TILE_H
#define COOC_KMERGE_TILE_H

#include "common/matrix/count_writer.h"

enum {
    TILE_BITS = 16,
    TILE_WIDTH = 1 << TILE_BITS,
    TILE_GROUP = 64,
    TILE_GROUPS = TILE_WIDTH / TILE_GROUP
};

/* It is all zero when empty. Marks show which sums are in use. They are bytes and not bits, so that
 * setting one does not depend on an earlier store. */
struct tile {
    uint64_t sums[TILE_WIDTH];
    uint8_t marks[TILE_WIDTH];
    uint8_t group_marks[TILE_GROUPS];
    bool has_lost; /* after a subtraction, a marked sum may be 0 */
};

/* These take cells whose columns lie in the tile. They return `count`, or else the index of the
 * cell whose sum would leave 64 bits. */
size_t tile_add(struct tile *tile, const uint32_t *columns, const uint64_t *values, size_t count);
size_t tile_subtract(struct tile *tile, const uint32_t *columns, const uint64_t *values,
                     size_t count);

/* Gives the sink each sum that is not 0, and empties the tile, whose first column is `origin`. */
void tile_flush(struct tile *tile, struct row_sink *sink, uint32_t row, uint32_t origin);

#endif
