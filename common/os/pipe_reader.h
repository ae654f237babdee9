/* Reads a pipe that may bring gigabytes.
 *
 * A read locks the pipe while it copies, so the writer cannot refill it meanwhile. Past the first
 * few MiB, the pages are therefore moved into a pipe of our own, and copied from there. That makes
 * the 800M-token count 6% faster on 16 cores. Another program might reuse its pages before they are
 * copied, so this is done only while the writer promises not to (pipe_promises.h). */
#ifndef COOC_OS_PIPE_READER_H
#define COOC_OS_PIPE_READER_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed, it is ready. */
struct pipe_reader {
    size_t total; /* the bytes that were read directly */
    bool has_own;
    int own[2];
};

/* As read_some(), which takes anything that can be read. */
size_t pipe_read(struct pipe_reader *reader, int fd, const char *name, void *to, size_t size);

void pipe_reader_close(struct pipe_reader *reader);

#endif
