#include "common/os/output.h"

#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/atomic_file.h"
#include "common/os/draft.h"
#include "common/os/file.h"
#include "common/os/machine.h"
#include "common/os/pipe_promises.h"
#include "common/os/pipe_size.h"
#include "common/os/pipe_writer.h"
#include "common/os/progress.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A smaller buffer is not worth moving to pages of its own for vmsplice. */
#define BULK_BYTES (64 * KIB)

struct output {
    int fd;
    const char *name;
    bool is_terminal, is_pipe, splices, replaces, has_draft;
    struct atomic_file file;
    struct pipe_writer pipe;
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
        pipe_promise(output->fd, WRITER_KEEPS_PAGES);
        /* With small pages, vmsplice is slower than write. */
        output->splices = resources->memory / resources->threads >= 16 * OUTPUT_OVERHEAD &&
                          machine_has_huge_pages();
        output->pipe.reuses = resources->memory >= 16 * PIPE_WRITER_OVERHEAD;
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
    if (output->has_draft)
        draft_write(bytes, size);
    else
        write_all(output->fd, output->name, bytes, size);
}

void output_send(struct output *output, struct buffer *buffer) {
    bool is_bulk = buffer->size >= BULK_BYTES;
    if (output->splices && buffer->mapping) {
        pipe_hand_over(&output->pipe, output->fd, output->name, buffer);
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
    return output->has_draft = draft_start(output->fd, output->name);
}

int output_descriptor(const struct output *output) { return output->fd; }

void output_close(struct output *output) {
    pipe_writer_close(&output->pipe);
    if (output->has_draft) draft_keep();
    if (output->replaces)
        atomic_file_commit(&output->file);
    else if (close(output->fd) != 0)
        fail_errno(output->name, "write");
    free(output);
}
