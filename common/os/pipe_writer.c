#include "common/os/pipe_writer.h"

#include "common/os/file.h"

#include <fcntl.h>
#include <sys/uio.h>

void pipe_hand_over(int fd, const char *name, struct buffer *buffer) {
    struct iovec rest = {buffer->data, buffer->size};
    while (rest.iov_len) {
        ssize_t sent = vmsplice(fd, &rest, 1, 0);
        if (sent <= 0) break;
        rest = (struct iovec){(char *)rest.iov_base + sent, rest.iov_len - (size_t)sent};
    }
    write_all(fd, name, rest.iov_base, rest.iov_len); /* which also names any error */
    buffer_abandon(buffer);
}
