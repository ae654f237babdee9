#include "common/os/pipe_promises.h"

#include <fcntl.h>

/* Each promise has its own byte, and the kind of lock that its end of the pipe may take. */
void pipe_promise(int fd, enum promise promise) {
    short type = promise == READER_COPIES ? F_RDLCK : F_WRLCK;
    fcntl(fd, F_SETLK, &(struct flock){.l_type = type, .l_start = promise, .l_len = 1});
}

pid_t pipe_promiser(int fd, enum promise promise) {
    struct flock lock = {.l_type = F_WRLCK, .l_start = promise, .l_len = 1};
    if (fcntl(fd, F_OFD_GETLK, &lock) != 0 || lock.l_type == F_UNLCK) return 0;
    return lock.l_pid > 0 && lock.l_len == 1 ? lock.l_pid : 0;
}
