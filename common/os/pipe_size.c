#include "common/os/pipe_size.h"

#include "common/base/memory.h"
#include "common/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#define PIPE_BYTES ((int)MIB)
enum { WIDE_PIPES = 32, SPARE_DESCRIPTORS = 16 };

/* Each user has a byte of /dev/null for each wide pipe. A process takes one by locking it, and the
 * kernel gives it back however the process ends. Where there are no such locks, nothing is counted.
 */
static bool take_ticket(void) {
    static int tickets = -1, next;
    if (spare_descriptors() < SPARE_DESCRIPTORS) return false;
    if (tickets < 0) tickets = open("/dev/null", O_WRONLY | O_CLOEXEC);
    while (next < WIDE_PIPES) {
        struct flock byte = {
            .l_type = F_WRLCK, .l_start = (off_t)getuid() * WIDE_PIPES + next++, .l_len = 1};
        if (fcntl(tickets, F_OFD_SETLK, &byte) == 0 || errno != EAGAIN) return true;
    }
    return false;
}

bool widen_pipe(int fd) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    bool is_wide = fcntl(fd, F_GETPIPE_SZ) >= PIPE_BYTES ||
                   (take_ticket() && fcntl(fd, F_SETPIPE_SZ, PIPE_BYTES) >= 0);
    pthread_mutex_unlock(&lock);
    return is_wide;
}
