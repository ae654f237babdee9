/* Makes the system misbehave, for a program started with this library in LD_PRELOAD.
 *
 *     INJECT=KIND INJECT_AT=N   call N (from 0) of that kind fails                 injected
 *     INJECT=short              reads and writes move only some of their bytes     shortened-KIND
 *                               or none                                            interrupted-KIND
 *     INJECT=splice             huge pages seem to be on, so vmsplice is used      spliced-PROGRAM
 *     INJECT=no-threads         no thread starts                                   refused-thread
 *     INJECT=processors         of 2,048 processors, the last INJECT_AT are ours listed-processors
 *
 * On the right is an empty file that appears once that has really happened.
 * Only one call fails, so a program that ignores it goes on to a wrong result and is caught. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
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

enum { LONGEST_SHORT = 61, INTERRUPT_EVERY = 7, PROCESSORS = 2048 };

static const char *wanted_kind = "";
static unsigned long wanted_call;
static atomic_ulong calls;

static struct direction {
    const char *kind;
    atomic_ulong transfers;
} reads = {.kind = "read"}, writes = {.kind = "write"};

static int (*program_main)(int argc, char **argv, char **environment);

static int armed_main(int argc, char **argv, char **environment) {
    const char *kind = getenv("INJECT"), *at = getenv("INJECT_AT");
    if (at) wanted_call = strtoul(at, NULL, 10);
    if (kind) wanted_kind = kind;
    return program_main(argc, argv, environment);
}

/* Faults begin with main(): before it, the CUDA runtime allocates without looking at the result. */
int __libc_start_main(__typeof__(program_main) run, int argc, char **argv, void *init, void *fini,
                      void *loader_fini, void *stack_end) {
    __typeof__(&__libc_start_main) real = (__typeof__(real))dlsym(RTLD_NEXT, "__libc_start_main");
    program_main = run;
    return real(armed_main, argc, argv, init, fini, loader_fini, stack_end);
}

static bool wants(const char *kind) { return strcmp(kind, wanted_kind) == 0; }

static void mark(const char *event, const char *detail) {
    char name[NAME_MAX];
    int error = errno;
    stpcpy(stpcpy(name, event), detail);
    syscall(SYS_mknodat, AT_FDCWD, name, S_IFREG | 0600, 0);
    errno = error;
}

static bool strikes(const char *kind, int error) {
    if (!wants(kind) || calls++ != wanted_call) return false;
    mark("injected", "");
    errno = error;
    return true;
}

/* How many bytes a transfer may move, or -1 if it fails. Messages are left alone. */
static ssize_t allowance(struct direction *direction, int error, int fd, size_t size) {
    if (fd == STDERR_FILENO) return (ssize_t)size;
    if (!wants("short")) return strikes(direction->kind, error) ? -1 : (ssize_t)size;
    unsigned long call = direction->transfers++;
    if (call % INTERRUPT_EVERY == 0) {
        mark("interrupted-", direction->kind);
        errno = EINTR;
        return -1;
    }
    size_t most = 1 + call % LONGEST_SHORT + (call % 2 ? 0 : size / 3);
    return (ssize_t)(size < most ? size : most);
}

/* Makes the system call `number`; those that take no offset ignore it. */
static ssize_t transfer(long number, struct direction *direction, int fd, const void *bytes,
                        size_t size, off_t offset) {
    ssize_t most = allowance(direction, direction == &reads ? EIO : ENOSPC, fd, size);
    if (most < 0) return -1;
    ssize_t moved = syscall(number, fd, bytes, most, offset);
    if (moved == most && (size_t)most < size) mark("shortened-", direction->kind);
    return moved;
}

ssize_t read(int fd, void *to, size_t size) { return transfer(SYS_read, &reads, fd, to, size, 0); }

ssize_t pread(int fd, void *to, size_t size, off_t offset) {
    return transfer(SYS_pread64, &reads, fd, to, size, offset);
}

ssize_t write(int fd, const void *from, size_t size) {
    return transfer(SYS_write, &writes, fd, from, size, 0);
}

ssize_t pwrite(int fd, const void *from, size_t size, off_t offset) {
    return transfer(SYS_pwrite64, &writes, fd, from, size, offset);
}

ssize_t vmsplice(int fd, const struct iovec *pieces, size_t count, unsigned flags) {
    if (count == 0) return 0;
    ssize_t most = allowance(&writes, ENOMEM, fd, pieces->iov_len);
    if (most < 0) return -1;
    struct iovec first = {pieces->iov_base, (size_t)most};
    ssize_t moved = syscall(SYS_vmsplice, fd, &first, 1, flags);
    if (moved > 0 && wants("splice")) mark("spliced-", program_invocation_short_name);
    return moved;
}

FILE *fopen(const char *path, const char *mode) {
    static char modes[] = "always [madvise] never\n";
    if (wants("splice") && strcmp(path, "/sys/kernel/mm/transparent_hugepage/enabled") == 0)
        return fmemopen(modes, strlen(modes), "r");
    return fopen64(path, mode);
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
    if (wants("no-threads")) mark("refused-", "thread");
    if (wants("no-threads") || strikes("thread", EAGAIN)) return EAGAIN;
    __typeof__(&pthread_create) real = (__typeof__(real))dlsym(RTLD_NEXT, "pthread_create");
    return real(thread, attributes, run, argument);
}

/* The kernel refuses a set that could not hold all its processors. */
int sched_getaffinity(pid_t process, size_t size, cpu_set_t *set) {
    CPU_ZERO_S(size, set);
    if (!wants("processors"))
        return syscall(SYS_sched_getaffinity, process, size, set) < 0 ? -1 : 0;
    if (size < CPU_ALLOC_SIZE(PROCESSORS)) {
        errno = EINVAL;
        return -1;
    }
    for (size_t i = PROCESSORS - wanted_call; i < PROCESSORS; i++) CPU_SET_S(i, size, set);
    mark("listed-", "processors");
    return 0;
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*,*-parameter-name) */
