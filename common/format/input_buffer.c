#include "common/format/input_buffer.h"

#include "common/base/memory.h"
#include "common/format/frame.h"
#include "common/os/file.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void input_buffer_open(struct input_buffer *input, const char *path) {
    *input = (struct input_buffer){.fd = input_open(path), .name = input_name(path)};
    struct stat status;
    off_t offset = lseek(input->fd, 0, SEEK_CUR);
    if (offset < 0 || fstat(input->fd, &status) != 0 || !S_ISREG(status.st_mode)) return;
    input->is_file = true;
    input->file_size = (uint64_t)status.st_size;
    input->offset = (uint64_t)offset;
}

void input_buffer_close(struct input_buffer *input) {
    /* Standard input may be named again, or read by the next command. */
    if (input->is_file) lseek(input->fd, (off_t)input->offset, SEEK_SET);
    input_close(input->fd);
    pipe_reader_close(&input->pipe);
    buffer_free(&input->ahead);
}

bool input_buffer_fill(struct input_buffer *input, size_t size, size_t extra) {
    struct buffer *ahead = &input->ahead;
    if (input_buffer_ready(input) >= size) return true;
    if (input->at) memmove(ahead->data, input_buffer_bytes(input), input_buffer_ready(input));
    ahead->size -= input->at;
    input->at = 0;

    while (ahead->size < size) {
        size_t wanted = size + extra - ahead->size;
        char *end = buffer_room(ahead, wanted + FRAME_PADDING);
        size_t got = input->is_file
                         ? read_at(input->fd, input->name, end, wanted, input->offset + ahead->size)
                         : pipe_read(&input->pipe, input->fd, input->name, end, wanted);
        if (!got) return false;
        ahead->size += got;
    }
    return true;
}

void input_buffer_skip(struct input_buffer *input, size_t size) {
    input->at += size < input_buffer_ready(input) ? size : input_buffer_ready(input);
    input->offset += size;
}

void input_buffer_take(struct input_buffer *input, struct buffer *to, size_t size) {
    size_t rest = input_buffer_ready(input) - size;
    to->size = 0;
    if (input->at > 0 || rest > size) {
        buffer_room(to, size + FRAME_PADDING);
        buffer_append(to, input_buffer_bytes(input), size);
        input_buffer_skip(input, size);
        return;
    }

    /* Swap the buffers, so that only the bytes beyond `size` are copied. */
    struct buffer taken = input->ahead;
    input->ahead = *to;
    buffer_room(&input->ahead, rest + FRAME_PADDING);
    buffer_append(&input->ahead, taken.data + size, rest);
    input->offset += size;
    *to = taken;
    to->size = size;
}
