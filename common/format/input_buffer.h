/* Buffered input for the stream reader: the bytes that come next, from a file or a pipe. */
#ifndef COOC_FORMAT_INPUT_BUFFER_H
#define COOC_FORMAT_INPUT_BUFFER_H

#include "common/base/buffer.h"
#include "common/os/pipe_reader.h"

#include <stdbool.h>
#include <stdint.h>

struct input_buffer {
    int fd;
    const char *name;
    bool is_file;
    uint64_t file_size;
    uint64_t offset;     /* in the input, of the next byte to use */
    struct buffer ahead; /* the next byte is at `at`; FRAME_PADDING more bytes are readable */
    size_t at;
    struct pipe_reader pipe;
};

void input_buffer_open(struct input_buffer *input, const char *path);
void input_buffer_close(struct input_buffer *input);

static inline const char *input_buffer_bytes(const struct input_buffer *input) {
    return input->ahead.data + input->at;
}
static inline size_t input_buffer_ready(const struct input_buffer *input) {
    return input->ahead.size - input->at;
}

/* Makes `size` bytes ready, reading ahead by up to `extra`. False if the input ends first. */
bool input_buffer_fill(struct input_buffer *input, size_t size, size_t extra);

/* Passes over bytes. In a file they need not be ready, and are then never read. */
void input_buffer_skip(struct input_buffer *input, size_t size);

/* Replaces the contents of `to` with the next `size` bytes, which must be ready. It usually avoids
 * a copy. */
void input_buffer_take(struct input_buffer *input, struct buffer *to, size_t size);

#endif
