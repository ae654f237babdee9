/* Writes to a pipe without copying, by handing it a buffer's pages. It is for output.c. */
#ifndef COOC_OS_PIPE_WRITER_H
#define COOC_OS_PIPE_WRITER_H

#include "common/base/buffer.h"

/* Writes and empties a buffer that is on pages of its own. The pipe takes references to the pages,
 * and a reader such as pv may pass those on. So they are never written again, however long ago they
 * were sent. */
void pipe_hand_over(int fd, const char *name, struct buffer *buffer);

#endif
