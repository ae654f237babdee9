#include "common/os/pipe_reader.h"

#include "common/base/memory.h"
#include "common/os/file.h"
#include "common/os/pipe_size.h"

#include <fcntl.h>
#include <unistd.h>

#define BULK_BYTES (4 * MIB)

/* The promise is a lock on the pipe, which lasts as long as the writer has it open. */
void promise_fresh_pages(int fd) { fcntl(fd, F_SETLK, &(struct flock){.l_type = F_WRLCK}); }

static bool has_promise(int fd) {
    struct flock lock = {.l_type = F_RDLCK};
    return fcntl(fd, F_OFD_GETLK, &lock) == 0 && lock.l_type == F_WRLCK;
}

static void open_own(struct pipe_reader *reader) {
    enum { PLENTY = 64 };
    reader->has_own = spare_descriptors() >= PLENTY && pipe2(reader->own, O_CLOEXEC) == 0;
    if (reader->has_own && !widen_pipe(reader->own[0])) pipe_reader_close(reader);
}

size_t pipe_read(struct pipe_reader *reader, int fd, const char *name, void *to, size_t size) {
    bool relays = reader->has_own && has_promise(fd);
    ssize_t moved = relays ? splice(fd, NULL, reader->own[1], NULL, size, 0) : -1;
    if (moved >= 0) return read_full(reader->own[0], name, to, (size_t)moved);

    size_t got = read_some(fd, name, to, size);
    if (reader->total < BULK_BYTES && reader->total + got >= BULK_BYTES) open_own(reader);
    reader->total += got;
    return got;
}

void pipe_reader_close(struct pipe_reader *reader) {
    if (!reader->has_own) return;
    close(reader->own[0]);
    close(reader->own[1]);
    reader->has_own = false;
}
