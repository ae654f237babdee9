/* What the two ends of a pipe promise each other, if both are cooc's programs.
 *
 * vmsplice lends pages to a pipe without copying them. The writer must not change a page while
 * anyone refers to it, and a reader such as pv passes its references on. So pages are reused or
 * passed on only if the other end has said that this is safe. A promise is a lock on the pipe,
 * which ends when its maker closes the pipe or dies. */
#ifndef COOC_OS_PIPE_PROMISES_H
#define COOC_OS_PIPE_PROMISES_H

#include "common/base/memory.h"

#include <sys/types.h>

enum promise {
    WRITER_KEEPS_PAGES, /* it changes no lent page, unless READER_COPIES allows that */
    READER_COPIES,      /* it has copied all that it took, but for the last UNCOPIED_BYTES */
};

#define UNCOPIED_BYTES MIB

void pipe_promise(int fd, enum promise promise);

/* The process that makes this promise now, or 0 if none is known to. */
pid_t pipe_promiser(int fd, enum promise promise);

#endif
