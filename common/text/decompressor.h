/* Runs the system's zstd, xz or bzip2 as a filter. No shell is involved, and the program
 * sees no file name. */
#ifndef COOC_TEXT_DECOMPRESSOR_H
#define COOC_TEXT_DECOMPRESSOR_H

#include "common/text/signatures.h"

#include <pthread.h>
#include <sys/types.h>

/* Descriptors: what one holds on a regular file and on a pipe, and how many more it needs to start.
 * One starts at a time. */
enum { DECOMPRESSOR_FDS = 2, PUMPED_DECOMPRESSOR_FDS = 4, DECOMPRESSOR_START_FDS = 3 };

struct decompressor {
    int output; /* the caller reads this to its end */

    const char *program, *name;
    pid_t process;
    int complaints; /* its standard error */

    /* Bytes taken from a pipe cannot be put back, so a thread passes on those and the rest. */
    bool pumped, pumped_all;
    pthread_t pump;
    int pump_from, pump_to;
    struct head head;
};

/* Takes over `input`, from which `head` was just read. The struct must not move until it ends. */
void decompressor_start(struct decompressor *decompressor, const char *program, int input,
                        const char *name, const struct head *head);

/* Fails unless the whole input was sound. */
void decompressor_finish(struct decompressor *decompressor);

#endif
