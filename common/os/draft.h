/* A draft is output that is written before it is known to be the result. If the program fails or is
 * interrupted, the file is cut back to where the draft began. There is one draft at a time, and one
 * thread at a time writes it. It is for output.c. */
#ifndef COOC_OS_DRAFT_H
#define COOC_OS_DRAFT_H

#include <stdbool.h>
#include <stddef.h>

/* False unless `fd` is at the end of a regular file that nothing else appends to. `name` is what
 * messages call that, and must last. */
bool draft_start(int fd, const char *name);
void draft_write(const void *bytes, size_t size);

/* Goes back to the start of the draft, so that later writes overwrite it. */
void draft_take_back(void);

/* Makes the file end where the writing did. A failure no longer changes it. */
void draft_keep(void);

#endif
