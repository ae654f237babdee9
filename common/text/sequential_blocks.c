#include "common/text/sequential_blocks.h"

#include "common/text/block_filling.h"

#include <string.h>

static void drop_long_token(struct sequential_blocks *blocks, struct text_block *block) {
    size_t size = 0;
    while (size < block->size && !is_separator(block->data[size])) size++;
    blocks->in_long_token = size == block->size;
    block->size -= size;
    block->offset += size;
    memmove(block->data, block->data + size, block->size);
}

/* Reads until the block is more than full, so that a cut leaves some. False if the text ends first.
 */
static bool fill(struct sequential_blocks *blocks, struct text_block *block) {
    for (;;) {
        if (blocks->in_long_token) drop_long_token(blocks, block);
        if (block->size > TEXT_BLOCK_BYTES) return true;
        size_t room = TEXT_BLOCK_BYTES - block->size + TRANSCODER_LEAST_ROOM;
        size_t size = transcoder_read(blocks->input, block_room(block, room), room);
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
static size_t choose_cut(struct sequential_blocks *blocks, const char *bytes, size_t size) {
    const struct text_options *options = blocks->options;
    if (options->unit == TEXT_PROSE) return options->cut(bytes, size);
    size_t end = whole_lines(bytes, size);
    if (end) return end;
    if (options->unit == TEXT_LINES) return size; /* too long: loading it will fail */

    for (end = size; end && !is_separator(bytes[end - 1]);) end--;
    if (end == 0) end = leading_bom_bytes(bytes, size);
    blocks->in_long_token = end == 0;
    return end ? end : size;
}

void sequential_block_read(struct sequential_blocks *blocks, struct text_block *block) {
    struct buffer *rest = &blocks->rest;
    block_clear(block);
    block->source = blocks->source;
    block->offset = blocks->offset;
    block->lines_before = blocks->lines;
    if (rest->size) memcpy(block_room(block, rest->size), rest->data, rest->size);
    block->size = rest->size;

    block->last = !fill(blocks, block);
    if (block->last) {
        transcoder_close(blocks->input);
        buffer_free(rest);
        return;
    }

    size_t cut = choose_cut(blocks, block->data, TEXT_BLOCK_BYTES);
    rest->size = 0;
    buffer_append(rest, block->data + cut, block->size - cut);
    block->size = cut;
    blocks->offset = block->offset + cut;
    if (blocks->options->unit == TEXT_LINES) blocks->lines += count_line_ends(block->data, cut, 0);
}
