/* Buffered input for the stream reader: the bytes that come next, from a file or a pipe. */
#ifndef COOC_STREAM_FEED_H
#define COOC_STREAM_FEED_H

#include "common/buffer.h"

#include <stdbool.h>
#include <stdint.h>

struct feed {
    int fd;
    const char *name;
    bool is_file;
    uint64_t file_size;
    uint64_t offset;     /* in the input, of the next byte to use */
    struct buffer ahead; /* holds that byte at `at`, and FRAME_PADDING past its end can be read */
    size_t at;
};

void feed_open(struct feed *feed, const char *path);
void feed_close(struct feed *feed);

static inline const char *feed_bytes(const struct feed *feed) {
    return feed->ahead.data + feed->at;
}
static inline size_t feed_ready(const struct feed *feed) { return feed->ahead.size - feed->at; }

/* Makes `size` bytes ready, reading ahead by up to `extra`. False if the input ends first. */
bool feed_fill(struct feed *feed, size_t size, size_t extra);

/* Passes over bytes. In a file they need not be ready, and are then never read. */
void feed_skip(struct feed *feed, size_t size);

/* Replaces the contents of `to` with the next bytes, which are ready; mostly without a copy. */
void feed_take(struct feed *feed, struct buffer *to, size_t size);

#endif
