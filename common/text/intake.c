#include "common/text/intake.h"

#include "common/bytes.h"
#include "common/fail.h"
#include "common/file.h"
#include "common/memory.h"
#include "common/text/decompressor.h"
#include "common/text/gunzip.h"
#include "common/text/sniff.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>

#define RAW_BYTES (32 * KIB)

struct intake {
    const char *name;
    int fd;
    bool ended;
    struct gunzip *gunzip; /* or NULL */
    bool is_filtered;      /* `fd` is the decompressor's output */
    struct decompressor decompressor;

    const char *encoding; /* NULL if nothing is converted */
    iconv_t converter;

    /* Read but not yet passed on: the head at first, and then what awaits conversion. */
    char raw[RAW_BYTES];
    char *pending;
    size_t pending_size;
    uint64_t raw_total;
};

static void end_input(struct intake *intake) {
    intake->ended = true;
    if (intake->gunzip) gunzip_close(intake->gunzip);
    if (intake->is_filtered)
        decompressor_finish(&intake->decompressor);
    else
        input_close(intake->fd);
}

static size_t read_unpacked(struct intake *intake, char *to, size_t room) {
    return intake->gunzip ? gunzip_read(intake->gunzip, to, room)
                          : read_some(intake->fd, intake->name, to, room);
}

/* The end is read only once, since a terminal would wait for more. */
static size_t read_raw(struct intake *intake, char *to, size_t room) {
    if (intake->ended) return 0;
    size_t size = read_unpacked(intake, to, room);
    if (size == 0) end_input(intake);
    intake->raw_total += size;
    return size;
}

static void read_head(struct intake *intake, struct head *head) {
    size_t size = 1;
    for (head->size = 0; size && head->size < HEAD_BYTES; head->size += size)
        size = read_unpacked(intake, head->bytes + head->size, HEAD_BYTES - head->size);
}

static void start_unpacking(struct intake *intake, const char *program, const struct head *head) {
    if (strcmp(program, "gzip") == 0) {
        intake->gunzip = gunzip_open(intake->fd, intake->name, head);
        return;
    }
    decompressor_start(&intake->decompressor, program, intake->fd, intake->name, head);
    intake->is_filtered = true;
    intake->fd = intake->decompressor.output;
}

struct intake *intake_open(const char *path, const char *encoding) {
    struct intake *intake = allocate_zeroed(1, sizeof *intake);
    intake->name = input_name(path);
    intake->fd = input_open(path);

    struct head head;
    read_head(intake, &head);
    const char *program = sniff_compressor(&head);
    if (program) {
        start_unpacking(intake, program, &head);
        read_head(intake, &head);
        const char *inner = sniff_compressor(&head);
        if (inner)
            fail(intake->name,
                 "this is compressed twice, with %s and then %s; pipe it through %s -dc", inner,
                 program, program);
    }
    if (head.size < HEAD_BYTES) end_input(intake);
    intake->pending = memcpy(intake->raw, head.bytes, head.size);
    intake->raw_total = intake->pending_size = head.size;

    intake->encoding = sniff_encoding(&head, intake->name, encoding);
    if (intake->encoding) {
        intake->converter = iconv_open("UTF-8", intake->encoding);
        if ((intptr_t)intake->converter == -1)
            fail(intake->name, "this system cannot convert from %s; iconv -l lists what it can",
                 intake->encoding);
    }
    return intake;
}

/* Adds to what is pending, which is at most a part of one character. False at the end. */
static bool read_more(struct intake *intake) {
    intake->pending = memmove(intake->raw, intake->pending, intake->pending_size);
    size_t size =
        read_raw(intake, intake->raw + intake->pending_size, RAW_BYTES - intake->pending_size);
    intake->pending_size += size;
    return size > 0;
}

static size_t convert(struct intake *intake, char *to, size_t room) {
    for (char *out = to;;) {
        size_t result =
            iconv(intake->converter, &intake->pending, &intake->pending_size, &out, &room);
        if (result == (size_t)-1 && errno == EILSEQ)
            fail(intake->name,
                 "byte %" PRIu64 " is not valid %s; check the encoding, or drop such bytes with "
                 "iconv -c",
                 intake->raw_total - intake->pending_size + 1, intake->encoding);
        if (out > to) return (size_t)(out - to);
        if (read_more(intake)) continue;

        if (intake->pending_size)
            fail(intake->name, "the %s text ends inside a character; the file may have been cut",
                 intake->encoding);
        iconv(intake->converter, NULL, NULL, &out, &room); /* some hold a letter back for accents */
        return (size_t)(out - to);
    }
}

size_t intake_read(struct intake *intake, char *to, size_t room) {
    if (intake->encoding) return convert(intake, to, room);
    if (intake->pending_size == 0) return read_raw(intake, to, room);
    size_t size = min64(room, intake->pending_size);
    memcpy(to, intake->pending, size);
    intake->pending += size;
    intake->pending_size -= size;
    return size;
}

void intake_close(struct intake *intake) {
    if (intake->encoding) iconv_close(intake->converter);
    free(intake);
}
