/* Runs the system's gzip, zstd, xz or bzip2 as a filter. No shell is involved, and the program
 * sees no file name. */
#ifndef COOC_TEXT_DECOMPRESSOR_H
#define COOC_TEXT_DECOMPRESSOR_H

#include "common/text/sniff.h"

#include <pthread.h>
#include <sys/types.h>

/* Descriptors: what one holds on a regular file and on a pipe, and how many more it needs to start.
 * One starts at a time. */
enum { DECOMPRESSOR_FDS = 2, PUMPED_DECOMPRESSOR_FDS = 4, DECOMPRESSOR_START_FDS = 3 };

struct decompressor {
    const char *program, *name;
    pid_t process;
    int output, complaints; /* its standard output and error */

    /* The pace of reading. */
    size_t pipe_bytes, gathered; /* what `output` holds, and what it gave since the last pause */
    bool drained;                /* by the last read */
    unsigned pause;              /* in microseconds */

    /* Bytes taken from a pipe cannot be put back, so a thread passes on those and the rest. */
    bool pumped, pumped_all;
    pthread_t pump;
    int pump_from, pump_to;
    struct head head;
};

/* Takes over `input`, from which `head` was just read. The struct must not move until it ends. */
void decompressor_start(struct decompressor *decompressor, const char *program, int input,
                        const char *name, const struct head *head);

/* One read of its output: at least a byte, or 0 at the end. */
size_t decompressor_read(struct decompressor *decompressor, char *to, size_t room);

/* Call after the end. Fails unless the whole input was sound. */
void decompressor_finish(struct decompressor *decompressor);

#endif
