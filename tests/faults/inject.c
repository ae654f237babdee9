/* Makes the system misbehave, for a program started with this library in LD_PRELOAD.
 *
 *     INJECT=KIND INJECT_AT=N   call N (from 0) of that kind fails, and the file "injected" appears
 *     INJECT=short              reads and writes move a few bytes at most, or are interrupted
 *
 * Only one call fails, so a program that ignores it goes on to a wrong result and is caught. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-parameter-name): the names are glibc's. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *items, size_t size);

enum { LONGEST_SHORT = 61, INTERRUPT_EVERY = 7 };

static const char *wanted_kind = "";
static unsigned long wanted_call;
static atomic_ulong calls;

static int (*program_main)(int argc, char **argv, char **environment);

static int armed_main(int argc, char **argv, char **environment) {
    const char *kind = getenv("INJECT"), *at = getenv("INJECT_AT");
    if (at) wanted_call = strtoul(at, NULL, 10);
    if (kind) wanted_kind = kind;
    unsetenv("LD_PRELOAD"); /* a decompressor is not under test */
    return program_main(argc, argv, environment);
}

/* Faults begin with main(): before it, the CUDA runtime allocates without looking at the result. */
int __libc_start_main(__typeof__(program_main) run, int argc, char **argv, void *init, void *fini,
                      void *loader_fini, void *stack_end) {
    __typeof__(&__libc_start_main) real = (__typeof__(real))dlsym(RTLD_NEXT, "__libc_start_main");
    program_main = run;
    return real(armed_main, argc, argv, init, fini, loader_fini, stack_end);
}

static bool strikes(const char *kind, int error) {
    if (strcmp(kind, wanted_kind) != 0 || calls++ != wanted_call) return false;
    syscall(SYS_mknodat, AT_FDCWD, "injected", S_IFREG | 0600, 0);
    errno = error;
    return true;
}

/* Whether a transfer fails; if not, it may be shortened. Messages are left alone. */
static bool transfer_fails(const char *kind, int error, int fd, size_t *size) {
    if (fd == STDERR_FILENO) return false;
    if (strcmp(wanted_kind, "short") != 0) return strikes(kind, error);
    unsigned long call = calls++;
    if (call % INTERRUPT_EVERY == 0) {
        errno = EINTR;
        return true;
    }
    size_t most = 1 + call % LONGEST_SHORT + *size / 3;
    if (*size > most) *size = most;
    return false;
}

ssize_t read(int fd, void *to, size_t size) {
    return transfer_fails("read", EIO, fd, &size) ? -1 : syscall(SYS_read, fd, to, size);
}

ssize_t pread(int fd, void *to, size_t size, off_t offset) {
    return transfer_fails("read", EIO, fd, &size) ? -1 : syscall(SYS_pread64, fd, to, size, offset);
}

ssize_t write(int fd, const void *from, size_t size) {
    return transfer_fails("write", ENOSPC, fd, &size) ? -1 : syscall(SYS_write, fd, from, size);
}

ssize_t pwrite(int fd, const void *from, size_t size, off_t offset) {
    if (transfer_fails("write", ENOSPC, fd, &size)) return -1;
    return syscall(SYS_pwrite64, fd, from, size, offset);
}

ssize_t vmsplice(int fd, const struct iovec *pieces, size_t count, unsigned flags) {
    if (count == 0) return 0;
    struct iovec first = pieces[0];
    if (transfer_fails("write", ENOMEM, fd, &first.iov_len)) return -1;
    return syscall(SYS_vmsplice, fd, &first, 1, flags);
}

/* A network file system reports a full disk as late as this. */
int close(int fd) {
    bool written = (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY;
    int result = (int)syscall(SYS_close, fd);
    return written && strikes("finish", ENOSPC) ? -1 : result;
}

int fsync(int fd) { return strikes("finish", EIO) ? -1 : (int)syscall(SYS_fsync, fd); }
int fdatasync(int fd) { return strikes("finish", EIO) ? -1 : (int)syscall(SYS_fdatasync, fd); }

int rename(const char *from, const char *to) {
    return strikes("finish", EIO) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

void *malloc(size_t size) { return strikes("allocate", ENOMEM) ? NULL : __libc_malloc(size); }

void *calloc(size_t count, size_t size) {
    return strikes("allocate", ENOMEM) ? NULL : __libc_calloc(count, size);
}

void *realloc(void *items, size_t size) {
    return strikes("allocate", ENOMEM) ? NULL : __libc_realloc(items, size);
}

void *mmap(void *at, size_t size, int access, int flags, int fd, off_t offset) {
    return strikes("map", ENOMEM) ? MAP_FAILED : mmap64(at, size, access, flags, fd, offset);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    if (strikes("thread", EAGAIN)) return EAGAIN;
    __typeof__(&pthread_create) real = (__typeof__(real))dlsym(RTLD_NEXT, "pthread_create");
    return real(thread, attributes, run, argument);
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*,*-parameter-name) */
