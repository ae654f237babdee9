/* Where each frame of a matrix lies, so that it can be read again, in any order, on any thread. The
 * frames of a regular file can stay where they are; those from a pipe go to a spill. */
#ifndef COOC_MATRIX_FRAME_INDEX_H
#define COOC_MATRIX_FRAME_INDEX_H

#include "common/format/reader.h"
#include "common/format/writer.h"
#include "common/os/budget.h"
#include "common/os/spill.h"

struct frame_place {
    uint64_t offset;
    uint32_t size; /* with the head */
    uint32_t count, first_row, last_row;
};

/* To start an empty index, set the first four fields and zero the rest. It owns only `places`. */
struct frame_index {
    const struct header *header;
    const char *name;
    int fd;              /* of the file that holds the frames, if `spill` is NULL */
    struct spill *spill; /* holds the frames, if not NULL; in both cases they lie end to end */

    struct frame_place *places;
    size_t count, capacity;
    uint64_t cells, bytes;
};

/* Indexes a stream of counts, scores or vectors whose header and sums have been read, and checks
 * its end mark. A pipe's frames go to a temporary file. If `wanted` is not NULL it has a flag for
 * each row, and frames without a wanted row may be left out. The reader must outlast the index. */
struct frame_index frame_index_open(struct reader *reader, const struct resources *resources,
                                    const bool *wanted);

/* The same for all rows, with up to `memory_bytes` of a pipe's frames kept in memory. */
struct frame_index frame_index_hold(struct reader *reader, const struct resources *resources,
                                    size_t memory_bytes);

void frame_index_close(struct frame_index *index);

/* Adds the frames of the reader's current part to an index that the caller has set up. If they go
 * to a spill and `copy` is not NULL, their cells are also checked and written to `copy`. */
void frame_index_read(struct frame_index *index, struct reader *reader, unsigned threads,
                      const bool *wanted, struct writer *copy);

/* Moves whole frames from the buffer to the spill of `index`, a struct frame_index. */
void frame_index_spill(void *index, struct buffer *frames);

void frame_index_add(struct frame_index *index, const struct frame *frame, uint64_t offset);

/* The first frame that has this row or a later one; `count` if none has. */
size_t frame_index_find(const struct frame_index *index, uint32_t row);

/* Gets a frame, unverified. Its payload is in `scratch`, or in the spill. */
struct frame frame_index_fetch(const struct frame_index *index, size_t i, struct buffer *scratch);

#endif
