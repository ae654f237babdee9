#include "common/text/cutter.h"

#include "common/text/block.h"

#include <string.h>

static void drop_long_token(struct cutter *cutter, struct text_block *block) {
    size_t size = 0;
    while (size < block->size && !is_separator(block->data[size])) size++;
    cutter->in_long_token = size == block->size;
    block->size -= size;
    block->offset += size;
    memmove(block->data, block->data + size, block->size);
}

/* Reads until the block is more than full, so that a cut leaves some. False if the text ends first.
 */
static bool fill(struct cutter *cutter, struct text_block *block) {
    for (;;) {
        if (cutter->in_long_token) drop_long_token(cutter, block);
        if (block->size > TEXT_BLOCK_BYTES) return true;
        size_t room = TEXT_BLOCK_BYTES - block->size + INTAKE_LEAST_ROOM;
        size_t size = intake_read(cutter->intake, block_room(block, room), room);
        if (size == 0) return false;
        block->size += size;
    }
}

/* The size up to the last line end, or 0. A CR in the last byte may be half of CRLF. */
static size_t whole_lines(const char *bytes, size_t size) {
    const char *newline = memrchr(bytes, '\n', size);
    size_t end = newline ? (size_t)(newline - bytes) + 1 : 0;
    const char *carriage = end < size ? memrchr(bytes + end, '\r', size - end - 1) : NULL;
    return carriage ? (size_t)(carriage - bytes) + 1 : end;
}

/* A line end is best, since another source may then take a turn. */
static size_t choose_cut(struct cutter *cutter, const char *bytes, size_t size) {
    const struct text_options *options = cutter->options;
    if (options->unit == TEXT_PROSE) return options->cut(bytes, size);
    size_t end = whole_lines(bytes, size);
    if (end) return end;
    if (options->unit == TEXT_LINES) return size; /* too long: loading it will fail */

    for (end = size; end && !is_separator(bytes[end - 1]);) end--;
    if (end == 0) end = leading_marks(bytes, size);
    cutter->in_long_token = end == 0;
    return end ? end : size;
}

void cutter_fill(struct cutter *cutter, struct text_block *block) {
    struct buffer *rest = &cutter->rest;
    block_clear(block);
    block->source = cutter->source;
    block->offset = cutter->offset;
    block->lines_before = cutter->lines;
    if (rest->size) memcpy(block_room(block, rest->size), rest->data, rest->size);
    block->size = rest->size;

    block->last = !fill(cutter, block);
    if (block->last) {
        intake_close(cutter->intake);
        buffer_free(rest);
        return;
    }

    size_t cut = choose_cut(cutter, block->data, TEXT_BLOCK_BYTES);
    rest->size = 0;
    buffer_append(rest, block->data + cut, block->size - cut);
    block->size = cut;
    cutter->offset = block->offset + cut;
    if (cutter->options->unit == TEXT_LINES) cutter->lines += count_line_ends(block->data, cut, 0);
}
