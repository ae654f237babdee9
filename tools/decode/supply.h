/* Hands out the frames of a reader's present part, a few at a time, for threads to unpack.
 *
 * Frames that lie in a file are handed out by their place, and each thread fetches its own. Frames
 * from a pipe are handed out as bytes. */
#ifndef COOC_DECODE_SUPPLY_H
#define COOC_DECODE_SUPPLY_H

#include "common/format/reader.h"
#include "common/os/file.h"

/* Enough to make the hand-over between threads cheap; as text they come to a few MiB. */
enum { LOAD_FRAMES = 8 };

struct place {
    uint64_t offset; /* of a frame's head */
    uint32_t size;   /* of its payload */
};

/* A zeroed struct is empty. It owns `bytes`. */
struct load {
    size_t count;
    struct place places[LOAD_FRAMES]; /* in the supply's file, or else in `bytes` */
    struct buffer bytes;
};

struct supply {
    struct reader *reader; /* borrowed */
    int fd;                /* the file that the frames lie in; -1 if there is none */

    struct buffer batch; /* from a pipe */
    size_t batch_at;
    bool ended;

    bool kept;
    uint64_t kept_bytes;
    struct temp_file spool; /* its fd is -1 if there is none */
    struct place *places;   /* of the kept frames */
    size_t place_count, place_capacity, next_place;
};

struct supply supply_open(struct reader *reader);
void supply_close(struct supply *supply);

/* Reads a one-part stream to its end, so that its frames can be gone through more than once.
 * Those from a pipe wait, still packed, in a file in `temp_dir`. Returns the number of cells. */
uint64_t supply_keep(struct supply *supply, const char *temp_dir);

/* Starts on the part that the reader has come to, or goes back to the first kept frame. */
void supply_start(struct supply *supply);

/* False at the end of the part. */
bool supply_take(struct supply *supply, struct load *load);

/* Any thread may call this. The frame's payload lasts until the next call on the same load. */
struct frame supply_frame(const struct supply *supply, struct load *load, size_t index);

#endif
