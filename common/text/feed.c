#include "common/text/feed.h"

#include "common/bytes.h"
#include "common/fail.h"
#include "common/file.h"
#include "common/memory.h"
#include "common/text/decompressor.h"
#include "common/text/sniff.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>

#define RAW_BYTES (32 * KIB)

struct feed {
    const char *name;
    int fd;
    bool compressed, ended;
    struct decompressor decompressor;

    const char *encoding; /* NULL if nothing is converted */
    iconv_t converter;

    /* Read but not yet passed on: the head at first, and then what awaits conversion. */
    char raw[RAW_BYTES];
    char *pending;
    size_t pending_size;
    uint64_t raw_total;
};

static void end_input(struct feed *feed) {
    feed->ended = true;
    if (feed->compressed)
        decompressor_finish(&feed->decompressor);
    else
        input_close(feed->fd);
}

/* The end is read only once, since a terminal would wait for more. */
static size_t read_raw(struct feed *feed, char *to, size_t room) {
    if (feed->ended) return 0;
    size_t size = read_some(feed->fd, feed->name, to, room);
    if (size == 0) end_input(feed);
    feed->raw_total += size;
    return size;
}

static void read_head(struct feed *feed, struct head *head) {
    head->size = read_full(feed->fd, feed->name, head->bytes, HEAD_BYTES);
}

struct feed *feed_open(const char *path, const char *encoding) {
    struct feed *feed = allocate_zeroed(1, sizeof *feed);
    feed->name = input_name(path);
    feed->fd = input_open(path);
    widen_pipe(feed->fd);

    struct head head;
    read_head(feed, &head);
    const char *program = sniff_compressor(&head);
    if (program) {
        decompressor_start(&feed->decompressor, program, feed->fd, feed->name, &head);
        feed->compressed = true;
        feed->fd = feed->decompressor.output;
        read_head(feed, &head);
        const char *inner = sniff_compressor(&head);
        if (inner)
            fail(feed->name,
                 "this is compressed twice, with %s and then %s; pipe it through %s -dc", inner,
                 program, program);
    }
    if (head.size < HEAD_BYTES) end_input(feed);
    feed->pending = memcpy(feed->raw, head.bytes, head.size);
    feed->raw_total = feed->pending_size = head.size;

    feed->encoding = sniff_encoding(&head, feed->name, encoding);
    if (feed->encoding) {
        feed->converter = iconv_open("UTF-8", feed->encoding);
        if ((intptr_t)feed->converter == -1)
            fail(feed->name, "this system cannot convert from %s; iconv -l lists what it can",
                 feed->encoding);
    }
    return feed;
}

/* Adds to what is pending, which is at most a part of one character. False at the end. */
static bool read_more(struct feed *feed) {
    feed->pending = memmove(feed->raw, feed->pending, feed->pending_size);
    size_t size = read_raw(feed, feed->raw + feed->pending_size, RAW_BYTES - feed->pending_size);
    feed->pending_size += size;
    return size > 0;
}

static size_t convert(struct feed *feed, char *to, size_t room) {
    for (char *out = to;;) {
        size_t result = iconv(feed->converter, &feed->pending, &feed->pending_size, &out, &room);
        if (result == (size_t)-1 && errno == EILSEQ)
            fail(feed->name,
                 "byte %" PRIu64 " is not valid %s; check the encoding, or drop such bytes with "
                 "iconv -c",
                 feed->raw_total - feed->pending_size + 1, feed->encoding);
        if (out > to) return (size_t)(out - to);
        if (read_more(feed)) continue;

        if (feed->pending_size)
            fail(feed->name, "the %s text ends inside a character; the file may have been cut",
                 feed->encoding);
        iconv(feed->converter, NULL, NULL, &out, &room); /* some hold a letter back for accents */
        return (size_t)(out - to);
    }
}

size_t feed_read(struct feed *feed, char *to, size_t room) {
    if (feed->encoding) return convert(feed, to, room);
    if (feed->pending_size == 0) return read_raw(feed, to, room);
    size_t size = min64(room, feed->pending_size);
    memcpy(to, feed->pending, size);
    feed->pending += size;
    feed->pending_size -= size;
    return size;
}

void feed_close(struct feed *feed) {
    if (feed->encoding) iconv_close(feed->converter);
    free(feed);
}
