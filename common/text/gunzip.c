#include "common/text/gunzip.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/file.h"

#include <limits.h>
#include <stdlib.h>
#include <zlib.h>

enum { GZIP_ONLY = 16 }; /* added to the window's bits */

struct gunzip {
    int fd;
    const char *name;
    z_stream stream;
    enum { IN_MEMBER, AFTER_MEMBER, IN_PADDING } place;
    unsigned char input[64 * KIB];
};

static void *allocate_for_zlib(void *unused, unsigned count, unsigned size) {
    (void)unused;
    return allocate(count, size);
}

NORETURN static void fail_unsound(const struct gunzip *gunzip, const char *what) {
    fail(gunzip->name,
         "the compressed data is cut or damaged (gzip: %s); fetch or make the file again",
         what ? what : "failed");
}

struct gunzip *gunzip_open(int input, const char *name, const struct head *head) {
    struct gunzip *gunzip = allocate_zeroed(1, sizeof *gunzip);
    gunzip->fd = input;
    gunzip->name = name;
    gunzip->stream.zalloc = allocate_for_zlib;
    gunzip->stream.next_in = memcpy(gunzip->input, head->bytes, head->size);
    gunzip->stream.avail_in = (unsigned)head->size;
    if (inflateInit2(&gunzip->stream, GZIP_ONLY + MAX_WBITS) != Z_OK)
        fail(name, "zlib %s does not start; build cooc again", zlibVersion());
    return gunzip;
}

static bool has_input(struct gunzip *gunzip) {
    z_stream *stream = &gunzip->stream;
    if (stream->avail_in) return true;
    stream->next_in = gunzip->input;
    stream->avail_in =
        (unsigned)read_some(gunzip->fd, gunzip->name, gunzip->input, sizeof gunzip->input);
    return stream->avail_in > 0;
}

/* Zeros may follow the last member, as on a tape. */
static void pass_padding(struct gunzip *gunzip) {
    z_stream *stream = &gunzip->stream;
    gunzip->place = IN_PADDING;
    for (; stream->avail_in; stream->avail_in--)
        if (*stream->next_in++) fail_unsound(gunzip, "other data after its end");
}

static void unpack(struct gunzip *gunzip) {
    if (gunzip->place == AFTER_MEMBER) inflateReset(&gunzip->stream);
    int status = inflate(&gunzip->stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) fail_unsound(gunzip, gunzip->stream.msg);
    gunzip->place = status == Z_OK ? IN_MEMBER : AFTER_MEMBER;
}

size_t gunzip_read(struct gunzip *gunzip, char *to, size_t room) {
    z_stream *stream = &gunzip->stream;
    unsigned char *start = stream->next_out = (unsigned char *)to;
    stream->avail_out = (unsigned)min64(room, UINT_MAX);
    while (stream->next_out == start && has_input(gunzip)) {
        if (gunzip->place == IN_PADDING || (gunzip->place == AFTER_MEMBER && !*stream->next_in))
            pass_padding(gunzip);
        else
            unpack(gunzip);
    }
    size_t size = (size_t)(stream->next_out - start);
    if (!size && gunzip->place == IN_MEMBER) fail_unsound(gunzip, "unexpected end of file");
    return size;
}

void gunzip_close(struct gunzip *gunzip) {
    inflateEnd(&gunzip->stream);
    free(gunzip);
}
