#include "common/os/output.h"

#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/atomic_file.h"
#include "common/os/file.h"
#include "common/os/machine.h"
#include "common/os/progress.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

/* Less than this is not worth fresh pages. */
#define BULK_BYTES (64 * KIB)

struct output {
    int fd;
    const char *name;
    bool is_terminal, is_pipe, splices, replaces, has_draft;
    struct atomic_file file;
    off_t draft_start;
};

/* A file that the shell has opened, a device and a FIFO are written, and never replaced. */
static void open_path(struct output *output, const char *path) {
    struct stat status;
    int descriptor = named_descriptor(path);
    output->name = path;
    if (descriptor >= 0) {
        output->fd = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    } else if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        output->fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    } else {
        atomic_file_open(&output->file, path);
        output->fd = output->file.fd;
        output->replaces = true;
    }
    if (output->fd < 0) fail_errno(path, "write");
}

struct output *output_open(const char *path, const struct resources *resources) {
    struct output *output = allocate_zeroed(1, sizeof *output);
    output->fd = STDOUT_FILENO;
    output->name = "standard output";
    if (path) open_path(output, path);

    struct stat status;
    if (fstat(output->fd, &status) != 0) fail_errno(output->name, "write");
    output->is_terminal = isatty(output->fd);
    output->is_pipe = S_ISFIFO(status.st_mode);
    if (output->is_pipe) {
        widen_pipe(output->fd);
        /* With small pages, vmsplice is slower than write. */
        output->splices = resources->memory / resources->threads >= 16 * OUTPUT_OVERHEAD &&
                          machine_has_huge_pages();
    }
    return output;
}

bool output_is_terminal(const struct output *output) { return output->is_terminal; }
bool output_is_pipe(const struct output *output) { return output->is_pipe; }

void output_refuse_terminal(const struct output *output) {
    if (output->is_terminal)
        fail(output->name, "will not write binary data to a terminal; "
                           "pipe it to the next program, or keep it with -o FILE or > FILE");
}

void output_write(struct output *output, const void *bytes, size_t size) {
    if (output->is_terminal) progress_stop();
    write_all(output->fd, output->name, bytes, size);
}

/* The pipe takes references to the pages, and a reader such as pv may pass them on. So they are
 * never written again, however long ago they were sent. */
static void hand_over(struct output *output, struct buffer *buffer) {
    struct iovec rest = {buffer->data, buffer->size};
    while (rest.iov_len) {
        ssize_t sent = vmsplice(output->fd, &rest, 1, 0);
        if (sent <= 0) break;
        rest = (struct iovec){(char *)rest.iov_base + sent, rest.iov_len - (size_t)sent};
    }
    output_write(output, rest.iov_base, rest.iov_len); /* the fallback, and the error if any */
    buffer_abandon(buffer);
}

void output_send(struct output *output, struct buffer *buffer) {
    bool is_bulk = buffer->size >= BULK_BYTES;
    if (output->splices && buffer->mapping) {
        hand_over(output, buffer);
    } else {
        output_write(output, buffer->data, buffer->size);
        buffer->size = 0;
    }
    if (is_bulk) output_prepare(output, buffer);
}

void output_prepare(const struct output *output, struct buffer *buffer) {
    if (output->splices) buffer_use_pages(buffer);
}

bool output_start_draft(struct output *output) {
    struct stat status;
    output->draft_start = lseek(output->fd, 0, SEEK_CUR);
    output->has_draft = fstat(output->fd, &status) == 0 && S_ISREG(status.st_mode) &&
                        status.st_size == output->draft_start &&
                        !(fcntl(output->fd, F_GETFL) & O_APPEND);
    if (output->has_draft) fail_truncates(output->fd, output->draft_start);
    return output->has_draft;
}

/* The draft is written over, and its rest cut at the end: ext4 would flush a file that was emptied.
 */
void output_take_back(struct output *output) {
    if (lseek(output->fd, output->draft_start, SEEK_SET) < 0) fail_errno(output->name, "write");
}

void output_close(struct output *output) {
    if (output->has_draft && ftruncate(output->fd, lseek(output->fd, 0, SEEK_CUR)) != 0)
        fail_errno(output->name, "write");
    fail_truncates(-1, 0);
    if (output->replaces)
        atomic_file_commit(&output->file);
    else if (close(output->fd) != 0)
        fail_errno(output->name, "write");
    free(output);
}
