/* A sorted list of cells that waits to be merged: where its frames are, and which rows they hold.
 */
#ifndef COOC_KMERGE_RUN_H
#define COOC_KMERGE_RUN_H

#include "common/format/frame.h"
#include "kmerge/store.h"

enum { IN_STORE = -1 };

struct frame_note {
    uint32_t first_row, last_row, count;
    uint32_t size;   /* with the head */
    uint64_t offset; /* in the run's file, or in the store; frames lie end to end */
};

struct run {
    const char *name; /* of the input it came from; borrowed */
    int fd;           /* of that file, if the frames were left there; else IN_STORE. Borrowed */
    bool subtracts;
    struct frame_note *frames;
    size_t frame_count, capacity;
};

void run_note(struct run *run, const struct frame *frame, uint64_t offset);

/* Notes whole frames that go to `offset` in the store. */
void run_note_all(struct run *run, const struct buffer *frames, uint64_t offset);

/* The first frame that has this row or a later one; frame_count if none has. */
size_t run_find(const struct run *run, uint32_t row);

/* Gets a frame, unverified. Its payload is in `scratch`, or in the store. */
struct frame run_frame(const struct run *run, size_t index, const struct store *store,
                       struct buffer *scratch);

uint64_t run_bytes(const struct run *run);

/* Frees the notes, and the disk space if the run was spilled. */
void run_discard(struct run *run, const struct store *store);

#endif
