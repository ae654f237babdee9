#include "common/stream/feed.h"

#include "common/file.h"
#include "common/stream/frame.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void feed_open(struct feed *feed, const char *path) {
    *feed = (struct feed){.fd = input_open(path), .name = input_name(path)};
    struct stat status;
    off_t offset = lseek(feed->fd, 0, SEEK_CUR);
    if (offset < 0 || fstat(feed->fd, &status) != 0 || !S_ISREG(status.st_mode)) return;
    feed->is_file = true;
    feed->file_size = (uint64_t)status.st_size;
    feed->offset = (uint64_t)offset;
}

void feed_close(struct feed *feed) {
    /* Standard input may be named again, or read by the next command. */
    if (feed->is_file) lseek(feed->fd, (off_t)feed->offset, SEEK_SET);
    input_close(feed->fd);
    buffer_free(&feed->ahead);
}

bool feed_fill(struct feed *feed, size_t size, size_t extra) {
    struct buffer *ahead = &feed->ahead;
    if (feed_ready(feed) >= size) return true;
    if (feed->at) memmove(ahead->data, feed_bytes(feed), feed_ready(feed));
    ahead->size -= feed->at;
    feed->at = 0;

    while (ahead->size < size) {
        size_t wanted = size + extra - ahead->size;
        char *end = buffer_room(ahead, wanted + FRAME_PADDING);
        size_t got = feed->is_file
                         ? read_at(feed->fd, feed->name, end, wanted, feed->offset + ahead->size)
                         : read_some(feed->fd, feed->name, end, wanted);
        if (!got) return false;
        ahead->size += got;
    }
    return true;
}

void feed_skip(struct feed *feed, size_t size) {
    feed->at += size < feed_ready(feed) ? size : feed_ready(feed);
    feed->offset += size;
}

void feed_take(struct feed *feed, struct buffer *to, size_t size) {
    size_t rest = feed_ready(feed) - size;
    to->size = 0;
    if (feed->at > 0 || rest > size) {
        buffer_room(to, size + FRAME_PADDING);
        buffer_append(to, feed_bytes(feed), size);
        feed_skip(feed, size);
        return;
    }

    /* The buffers change places, so that only the rest is copied. */
    struct buffer taken = feed->ahead;
    feed->ahead = *to;
    buffer_room(&feed->ahead, rest + FRAME_PADDING);
    buffer_append(&feed->ahead, taken.data + size, rest);
    feed->offset += size;
    *to = taken;
    to->size = size;
}
