/* One pass over a matrix, ids or vectors: checks and unpacks the frames on all threads, shows them
 * to a visitor, and writes what it makes of them in order. */
#ifndef COOC_MATRIX_SCAN_H
#define COOC_MATRIX_SCAN_H

#include "common/format/cell_frame.h"
#include "common/format/vector_frame.h"
#include "common/format/writer.h"
#include "common/matrix/frame_index.h"

/* A few neighbouring frames, which one thread visits in order. */
struct scan_job {
    struct buffer result; /* what the visitor makes of them */
    void *state;          /* the visitor's own: zeroed at first, and kept from one job to another */
    unsigned thread;      /* that has it now: below `threads` */

    /* Of the frame being visited. */
    struct frame frame;
    uint64_t first_item;     /* how many cells, ids or vectors come before it */
    bool last_row_continues; /* into the next frame; only set under `whole_rows` */
};

/* Any field may be left zero. */
struct visitor {
    void *context;
    size_t state_size;
    bool whole_rows;         /* a job does not end within a row */
    bool copies_frames;      /* copy each frame unchanged to the result */
    const struct sums *sums; /* to check against the cells, once all are seen */

    /* Called on any thread, for each frame. The cells are the visitor's to change. */
    void (*cells)(void *context, struct scan_job *job, struct cells *cells);
    void (*ids)(void *context, struct scan_job *job, const uint32_t *ids, size_t count);
    void (*vectors)(void *context, struct scan_job *job, const struct vectors *vectors);

    /* Called for each job in order. Its result then goes to `writer` as frames, or to `output`. */
    void (*finish)(void *context, struct scan_job *job);
    struct writer *writer;
    struct output *output;

    void (*release)(void *state); /* frees what a state holds, at the end */
};

/* These visit the reader's present part, or the frames of an index, and return how many items
 * that was. They report their progress in bytes. */
uint64_t scan_part(struct reader *reader, unsigned threads, const struct visitor *visitor);
uint64_t scan_index(const struct frame_index *index, unsigned threads,
                    const struct visitor *visitor);

/* Waits until all earlier jobs are written. Call it before failing, so that the message names the
 * first bad cell of the input. */
void scan_await_turn(const struct scan_job *job);

/* Returns room for `bytes` more of the result; call scan_extend() with the end of what was written.
 * If the result is already large, it is written out first, so that memory stays bounded. */
char *scan_room(struct scan_job *job, size_t bytes);

static inline void scan_extend(struct scan_job *job, const char *end) {
    job->result.size = (size_t)(end - job->result.data);
}

#endif
