#include "common/os/spill.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Memory and file share one range of offsets, so the file starts with a hole. */
struct spill {
    char *memory;
    size_t memory_bytes, mapped_bytes;
    const char *temp_dir;
    pthread_mutex_t lock; /* guards `fd` and `reserved` */
    int fd;
    uint64_t reserved;
};

/* The stand-ins for GloVe have no -T, and give the name of their own flag in COOC_TEMP_FLAG. */
NORETURN static void fail_temp_file(const struct spill *spill, const char *action) {
    const char *flag = getenv("COOC_TEMP_FLAG"), *cause = strerror(errno);
    if (errno == EMFILE || errno == EFBIG)
        fail(spill->temp_dir, "cannot %s a temporary file: %s; raise ulimit -%c", action, cause,
             errno == EMFILE ? 'n' : 'f');
    fail(spill->temp_dir, "cannot %s a temporary file: %s; choose a folder with room, with %s",
         action, cause, flag ? flag : "-T");
}

static void open_file_if_needed(struct spill *spill) {
    if (spill->fd >= 0 || !spill_file_bytes(spill)) return;
    spill->fd = open(spill->temp_dir, O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (spill->fd >= 0) return;
    char path[PATH_MAX]; /* NFS, for one, has no nameless files */
    snprintf(path, sizeof path, "%s/cooc.XXXXXX", spill->temp_dir);
    spill->fd = mkostemp(path, O_CLOEXEC);
    if (spill->fd < 0) fail_temp_file(spill, "make");
    unlink(path);
}

struct spill *spill_open(const char *temp_dir, size_t memory_bytes) {
    struct spill *spill = allocate(1, sizeof *spill);
    *spill = (struct spill){pages_map(memory_bytes),   memory_bytes, memory_bytes, temp_dir,
                            PTHREAD_MUTEX_INITIALIZER, .fd = -1};
    return spill;
}

void spill_limit(struct spill *spill, size_t memory_bytes) {
    if (memory_bytes >= spill->memory_bytes) return;
    size_t held = min64(spill->reserved, spill->memory_bytes);
    size_t limit = spill->memory_bytes = memory_bytes / HUGE_PAGE * HUGE_PAGE;
    if (held <= limit) return;
    open_file_if_needed(spill);
    spill_write(spill, limit, spill->memory + limit, held - limit);
    madvise(spill->memory + limit, held - limit, MADV_DONTNEED);
}

uint64_t spill_reserve(struct spill *spill, uint64_t size) {
    pthread_mutex_lock(&spill->lock);
    uint64_t offset = spill->reserved;
    spill->reserved += size;
    open_file_if_needed(spill);
    pthread_mutex_unlock(&spill->lock);
    return offset;
}

/* How much of a range, from its start, lies in memory. */
static size_t in_memory(const struct spill *spill, uint64_t offset, uint64_t size) {
    return offset < spill->memory_bytes ? min64(size, spill->memory_bytes - offset) : 0;
}

void spill_write(const struct spill *spill, uint64_t offset, const char *bytes, size_t size) {
    size_t done = in_memory(spill, offset, size);
    if (done) memcpy(spill->memory + offset, bytes, done);
    while (done < size) {
        ssize_t put = pwrite(spill->fd, bytes + done, size - done, (off_t)(offset + done));
        if (put < 0 && errno != EINTR) fail_temp_file(spill, "write");
        if (put > 0) done += (size_t)put;
    }
}

void spill_read(const struct spill *spill, uint64_t offset, char *bytes, size_t size) {
    size_t done = in_memory(spill, offset, size), rest = size - done;
    if (done) memcpy(bytes, spill->memory + offset, done);
    if (!rest || read_at(spill->fd, spill->temp_dir, bytes + done, rest, offset + done) == rest)
        return;
    errno = EIO;
    fail_temp_file(spill, "read back");
}

const char *spill_view(const struct spill *spill, uint64_t offset, size_t size) {
    return in_memory(spill, offset, size) == size ? spill->memory + offset : NULL;
}

void spill_discard(const struct spill *spill, uint64_t offset, uint64_t size) {
    if (in_memory(spill, offset, size) < size)
        fallocate(spill->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)offset,
                  (off_t)size);
}

uint64_t spill_file_bytes(const struct spill *spill) {
    return spill->reserved - min64(spill->reserved, spill->memory_bytes);
}

void spill_close(struct spill *spill) {
    if (!spill) return;
    pages_unmap(spill->memory, spill->mapped_bytes);
    if (spill->fd >= 0) close(spill->fd);
    free(spill);
}
