#include "common/text/transcoder.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/file.h"
#include "common/os/pipe_reader.h"
#include "common/text/decompressor.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>

#define RAW_BYTES (32 * KIB)

struct transcoder {
    const char *name;
    int fd;
    uint64_t file_size; /* when it was opened */
    bool ended;
    struct pipe_reader pipe;
    struct decompressor *decompressor; /* or NULL */

    const char *encoding; /* NULL if nothing is converted */
    iconv_t converter;

    /* Read but not yet passed on: the head at first, and then what awaits conversion. */
    char raw[RAW_BYTES];
    char *pending;
    size_t pending_size;
    uint64_t raw_total;
};

static void end_input(struct transcoder *input) {
    if (file_size(input->fd) < input->file_size) fail_shrunk(input->name);
    input->ended = true;
    if (input->decompressor) decompressor_close(input->decompressor);
    pipe_reader_close(&input->pipe);
    input_close(input->fd);
}

static size_t read_unpacked(struct transcoder *input, char *to, size_t room) {
    return input->decompressor ? decompressor_read(input->decompressor, to, room)
                               : pipe_read(&input->pipe, input->fd, input->name, to, room);
}

/* Never reads again after the end of the input, since a terminal would wait for more. */
static size_t read_raw(struct transcoder *input, char *to, size_t room) {
    if (input->ended) return 0;
    size_t size = read_unpacked(input, to, room);
    if (size == 0) end_input(input);
    input->raw_total += size;
    return size;
}

static void read_head(struct transcoder *input, struct head *head) {
    size_t size = 1;
    for (head->size = 0; size && head->size < HEAD_BYTES; head->size += size)
        size = read_unpacked(input, head->bytes + head->size, HEAD_BYTES - head->size);
}

struct transcoder *transcoder_open(const char *path, const char *encoding) {
    struct transcoder *input = allocate_zeroed(1, sizeof *input);
    input->name = input_name(path);
    input->fd = input_open(path);
    input->file_size = file_size(input->fd);

    struct head head;
    read_head(input, &head);
    enum compression compression = compression_of(&head);
    if (compression) {
        input->decompressor = decompressor_open(compression, input->fd, input->name, &head);
        read_head(input, &head);
        if (compression_of(&head))
            fail(input->name, "this is compressed twice; pipe it through %s -dc",
                 compression_names[compression]);
    }
    if (head.size < HEAD_BYTES) end_input(input);
    input->pending = memcpy(input->raw, head.bytes, head.size);
    input->raw_total = input->pending_size = head.size;

    input->encoding = encoding_of(&head, input->name, encoding);
    if (input->encoding) {
        input->converter = iconv_open("UTF-8", input->encoding);
        if ((intptr_t)input->converter == -1)
            fail(input->name, "this system cannot convert from %s; iconv -l lists what it can",
                 input->encoding);
    }
    return input;
}

/* Adds to what is pending, which is at most a part of one character. False at the end. */
static bool read_more(struct transcoder *input) {
    input->pending = memmove(input->raw, input->pending, input->pending_size);
    size_t size =
        read_raw(input, input->raw + input->pending_size, RAW_BYTES - input->pending_size);
    input->pending_size += size;
    return size > 0;
}

static size_t convert(struct transcoder *input, char *to, size_t room) {
    for (char *out = to;;) {
        size_t result = iconv(input->converter, &input->pending, &input->pending_size, &out, &room);
        if (result == (size_t)-1 && errno == EILSEQ)
            fail(input->name,
                 "byte %" PRIu64 " is not valid %s; check the encoding, or drop such bytes with "
                 "iconv -c",
                 input->raw_total - input->pending_size + 1, input->encoding);
        if (out > to) return (size_t)(out - to);
        if (read_more(input)) continue;

        if (input->pending_size)
            fail(input->name, "the %s text ends inside a character; the file may have been cut",
                 input->encoding);
        /* Flush: some converters hold a letter back in case an accent follows. */
        iconv(input->converter, NULL, NULL, &out, &room);
        return (size_t)(out - to);
    }
}

size_t transcoder_read(struct transcoder *input, char *to, size_t room) {
    if (input->encoding) return convert(input, to, room);
    if (input->pending_size == 0) return read_raw(input, to, room);
    size_t size = min64(room, input->pending_size);
    memcpy(to, input->pending, size);
    input->pending += size;
    input->pending_size -= size;
    return size;
}

void transcoder_close(struct transcoder *input) {
    if (input->encoding) iconv_close(input->converter);
    free(input);
}
