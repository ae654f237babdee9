/* Writes to a pipe without copying, by lending it a buffer's pages. It is for output.c.
 *
 * Lent pages are usually given up, and the kernel must clear new ones. But if the reader promises
 * to copy them (pipe_promises.h), they are used again once it has. That makes the count of 800M
 * tokens of raw text 10% faster on 16 cores. */
#ifndef COOC_OS_PIPE_WRITER_H
#define COOC_OS_PIPE_WRITER_H

#include "common/base/buffer.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { MOST_LOANS = 16 };

/* Zeroed, it is ready, and uses no pages again. */
struct pipe_writer {
    bool reuses;  /* the loans can take PIPE_WRITER_OVERHEAD more bytes */
    pid_t reader; /* whose promise covers the loans */
    uint64_t sent;

    struct loan {
        struct buffer buffer;
        uint64_t end;    /* what `sent` was after it */
    } loans[MOST_LOANS]; /* the oldest first */
    size_t loan_count;
};

#define PIPE_WRITER_OVERHEAD ((size_t)MOST_LOANS * 4 << 20)

/* Writes a buffer that is on pages of its own, and puts an empty one in its place. */
void pipe_hand_over(struct pipe_writer *writer, int fd, const char *name, struct buffer *buffer);

void pipe_writer_close(struct pipe_writer *writer);

#endif
