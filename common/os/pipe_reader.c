#include "common/os/pipe_reader.h"

#include "common/base/bytes.h"
#include "common/os/file.h"
#include "common/os/pipe_promises.h"
#include "common/os/pipe_size.h"

#include <fcntl.h>
#include <unistd.h>

#define BULK_BYTES (4 * MIB)

static void start_bulk(struct pipe_reader *reader, int fd) {
    enum { PLENTY = 64 };
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISFIFO(status.st_mode)) return;
    pipe_promise(fd, READER_COPIES);
    reader->has_own = spare_descriptors() >= PLENTY && pipe2(reader->own, O_CLOEXEC) == 0;
    if (reader->has_own && !widen_pipe(reader->own[0])) pipe_reader_close(reader);
}

size_t pipe_read(struct pipe_reader *reader, int fd, const char *name, void *to, size_t size) {
    bool relays = reader->has_own && pipe_promiser(fd, WRITER_KEEPS_PAGES);
    ssize_t moved =
        relays ? splice(fd, NULL, reader->own[1], NULL, min64(size, UNCOPIED_BYTES), 0) : -1;
    if (moved >= 0) return read_full(reader->own[0], name, to, (size_t)moved);

    size_t got = read_some(fd, name, to, size);
    if (reader->total < BULK_BYTES && reader->total + got >= BULK_BYTES) start_bulk(reader, fd);
    reader->total += got;
    return got;
}

void pipe_reader_close(struct pipe_reader *reader) {
    if (!reader->has_own) return;
    close(reader->own[0]);
    close(reader->own[1]);
    reader->has_own = false;
}
