/* Large pipes are several times faster, but Linux allows each user only 64 MiB of them. Past that,
 * every new pipe of that user gets a page or two. So all of a user's cooc programs together enlarge
 * only as many pipes as fill half of the allowance. */
#ifndef COOC_OS_PIPE_SIZE_H
#define COOC_OS_PIPE_SIZE_H

#include <stdbool.h>

/* Makes a pipe as large as any user may. False if it stays as it was. Any thread may call it. */
bool widen_pipe(int fd);

#endif
