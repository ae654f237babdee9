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

/* A loan is a buffer that has been sent, and is kept until its pages can be used again. A zeroed
 * struct is ready for use, and keeps no loans. */
struct pipe_writer {
    bool reuses;   /* set this to keep loans, which take up to PIPE_WRITER_OVERHEAD bytes */
    pid_t reader;  /* the process that has promised to copy the loans' pages, or 0 */
    uint64_t sent; /* the bytes of all buffers so far */

    struct loan {
        struct buffer buffer;
        uint64_t end;    /* the value of `sent` once this buffer had been sent */
    } loans[MOST_LOANS]; /* the oldest first */
    size_t loan_count;
};

#define PIPE_WRITER_OVERHEAD ((size_t)MOST_LOANS * 4 << 20)

/* Writes a buffer that is on pages of its own, and puts an empty one in its place. */
void pipe_hand_over(struct pipe_writer *writer, int fd, const char *name, struct buffer *buffer);

void pipe_writer_close(struct pipe_writer *writer);

#endif
