/* Reads a range of rows from a run, a tile at a time. A tile is a row's cells in TILE_WIDTH
 * columns: few enough for their sums to stay in the cache, however large the vocabulary. */
#ifndef COOC_KMERGE_CURSOR_H
#define COOC_KMERGE_CURSOR_H

#include "common/format/cell_frame.h"
#include "kmerge/gather.h"

enum { TILE_BITS = 16, TILE_WIDTH = 1 << TILE_BITS };
#define NO_TILE UINT64_MAX

/* A zeroed struct is ready for cursor_seek(). It owns its buffers. */
struct cursor {
    const struct gathering *gathering;
    const struct run *run;
    uint32_t end_row;
    size_t frame;       /* the one in `cells` */
    uint32_t row_index; /* within it */
    uint32_t at, end;   /* the cells of the present tile in that frame */
    struct cells *cells;
    struct buffer scratch;

    /* Row << 32 | the tile's first column | 1 if the run subtracts; or NO_TILE after the last. A
     * tile that spans frames comes up once for each. */
    uint64_t key;
};

#define CURSOR_BYTES (sizeof(struct cells) + 128 * KIB)

void cursor_seek(struct cursor *cursor, const struct gathering *gathering, const struct run *run,
                 uint32_t first_row, uint32_t end_row);
void cursor_advance(struct cursor *cursor);
void cursor_free(struct cursor *cursor);

#endif
