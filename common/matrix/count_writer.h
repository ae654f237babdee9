/* Writes a run, or counts, on all threads. The caller gives the sums and a function that produces
 * rows. Where frames are cut depends only on the matrix. */
#ifndef COOC_MATRIX_COUNT_WRITER_H
#define COOC_MATRIX_COUNT_WRITER_H

#include "common/base/memory.h"
#include "common/format/cell_frame.h"
#include "common/format/writer.h"

struct row_sink;

/* Takes cells of one row, in order, with values above 0. A row may come in several calls. */
void row_sink_add(struct row_sink *sink, uint32_t row, const uint32_t *columns,
                  const uint64_t *values, size_t count);

/* An alternative for a source that packs its own frames, cut as frame_boundaries.h says. It reports
 * how many cells each row has in the frame, and then passes the packed cells. */
void row_sink_claim(struct row_sink *sink, uint32_t row, uint32_t count);
void row_sink_end_frame(struct row_sink *sink, const struct packed_cells *packed);

struct count_source {
    const struct header *header;
    const struct sums *sums;

    /* Gives the sink the rows from `first` up to `end`, which are whole row groups, in order. It is
     * called for every row once, on up to `threads` threads at a time; `thread` is below that. */
    void (*fill)(void *context, unsigned thread, uint32_t first, uint32_t end,
                 struct row_sink *sink);
    void *context;
    unsigned threads;

    /* Sees all that is given to row_sink_add(), and may fail. It may be NULL. */
    void (*check)(void *context, uint32_t row, const uint32_t *columns, const uint64_t *values,
                  size_t count);

    /* Extra memory for finished frames, so that threads can go on while an earlier row is slow. */
    size_t spare_bytes;

    const char *doing; /* for the progress line; NULL for "writing" */

    const struct frequencies *frequencies; /* of a run that has them; else NULL */

    /* Where each row's cells start, and where the last end; NULL if that is not yet known. */
    const uint32_t *row_starts;
};

#define COUNT_WRITER_THREAD_BYTES (2 * MIB)

/* Writes the sums, then the cells. */
void counts_write(const struct count_source *source, struct writer *writer);

/* Hands the cells' frames, in order, to `deliver`, which empties the buffer. */
void counts_pack(const struct count_source *source,
                 void (*deliver)(void *to, struct buffer *frames), void *to);

/* The same for a run with few cells, in time proportional to the cells and not to the rows. It
 * ignores row groups, so it must not be used for counts. */
void counts_pack_few(const struct count_source *source,
                     void (*deliver)(void *to, struct buffer *frames), void *to);

#endif
