#include "common/os/file.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/os/output_guard.h"
#include "common/os/pipe_size.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static void refuse_unfit(const char *name, const struct stat *status) {
    if (S_ISDIR(status->st_mode)) fail(name, "this is a directory; name the files in it");
    refuse_output_as_input(name, status);
}

int input_open(const char *path) {
    const char *name = input_name(path);
    int fd = name == path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) fail_errno(name, "open");
    refuse_unfit(name, &status);
    if (S_ISFIFO(status.st_mode)) widen_pipe(fd);
    if (S_ISCHR(status.st_mode) && isatty(fd))
        warning(name, "reading from the terminal; name a file, or end the input with Ctrl-D");
    return fd;
}

void input_close(int fd) {
    if (fd != STDIN_FILENO) close(fd);
}

uint64_t inputs_check(struct paths paths) {
    uint64_t bytes = 0;
    for (char *const *path = paths.at; path < paths.at + paths.count; path++) {
        struct stat status;
        const char *name = input_name(*path);
        if (!input_status(*path, &status) || (name == *path && access(name, R_OK) != 0))
            fail_errno(name, "open");
        refuse_unfit(name, &status);
        if (S_ISREG(status.st_mode) && name == *path) bytes += (uint64_t)status.st_size;
    }
    return bytes;
}

uint64_t file_size(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

bool input_status(const char *path, struct stat *status) {
    return (input_name(path) == path ? stat(path, status) : fstat(STDIN_FILENO, status)) == 0;
}

bool is_same_input(const char *path, const char *other) {
    struct stat a, b;
    return input_status(path, &a) && input_status(other, &b) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

unsigned spare_descriptors(void) {
    enum { PROBED = 128, PLENTY = 1 << 16, KEPT = 4 /* for output and temporary files */ };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit)) fail_errno(NULL, "read the limit on open files");
    if (limit.rlim_cur > PROBED) return (unsigned)min64(limit.rlim_cur / 2, PLENTY);
    unsigned unused = 0;
    for (int fd = 0; fd < (int)limit.rlim_cur; fd++) unused += fcntl(fd, F_GETFD) < 0;
    return unused > KEPT ? unused - KEPT : 1;
}

/* After a failed call: waits if the descriptor was merely not ready, and says whether to retry. */
static bool can_retry(int fd, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1);
    return true;
}

size_t read_some(int fd, const char *name, void *to, size_t size) {
    ssize_t got;
    while ((got = read(fd, to, size)) < 0)
        if (!can_retry(fd, POLLIN)) fail_errno(name, "read");
    return (size_t)got;
}

size_t read_full(int fd, const char *name, void *to, size_t size) {
    size_t done = 0;
    for (size_t got; done < size && (got = read_some(fd, name, (char *)to + done, size - done));)
        done += got;
    return done;
}

size_t read_at(int fd, const char *name, void *to, size_t size, uint64_t offset) {
    size_t done = 0;
    while (done < size) {
        ssize_t got = pread(fd, (char *)to + done, size - done, (off_t)(offset + done));
        if (got == 0) break;
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            fail_errno(name, "read");
    }
    return done;
}

void fail_shrunk(const char *name) {
    fail(name, "the file shrank while it was being read; run again once it is complete");
}

void write_all(int fd, const char *name, const void *from, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t put = write(fd, (const char *)from + done, size - done);
        if (put >= 0) {
            done += (size_t)put;
        } else if (errno == EPIPE) { /* the parent process made us ignore SIGPIPE */
            signal(SIGPIPE, SIG_DFL);
            raise(SIGPIPE);
            _exit(EXIT_FAILURE);
        } else if (!can_retry(fd, POLLOUT)) {
            fail_errno(name, "write");
        }
    }
}
