#include "common/text/sequential_blocks.h"

#include "common/base/bytes.h"
#include "common/text/block_filling.h"
#include "common/text/line_ends.h"

#include <string.h>

/* Drops the block's part of an overlong token, or of an overlong line and its line end. */
static void drop_long_item(struct sequential_blocks *blocks, struct text_block *block) {
    const char *at = block->data, *end = at + block->size;
    if (blocks->options->unit == TEXT_TOKENS) {
        while (at < end && !is_separator(*at)) at++;
        blocks->in_long_item = at == end;
    } else {
        at = find_line_end(at, end);
        blocks->in_long_item = end - at < 2; /* a CR may be half of CRLF */
        if (!blocks->in_long_item) at += line_end_bytes(at);
    }
    block->offset += (size_t)(at - block->data);
    block->size = (size_t)(end - at);
    memmove(block->data, at, block->size);
}

/* Reads until the block has over `full` bytes, so that a cut leaves some. False if the text ends
 * first. */
static bool fill(struct sequential_blocks *blocks, struct text_block *block, size_t full) {
    for (;;) {
        if (blocks->in_long_item) drop_long_item(blocks, block);
        if (block->size > full) return true;
        size_t room = full - block->size + TRANSCODER_LEAST_ROOM;
        size_t size = transcoder_read(blocks->input, block_room(block, room), room);
        if (size == 0) return false;
        block->size += size;
    }
}

/* Returns 0 if no record is whole yet. Only the last block's worth of bytes can hold a line end. */
static size_t cut_records(struct sequential_blocks *blocks, const char *bytes, size_t size) {
    size_t from = size - min64(size, TEXT_BLOCK_BYTES + 1);
    size_t end = whole_lines(bytes + from, size - from);
    if (end) return from + end;
    blocks->in_long_item = size - 1 > TEXT_MAX_RECORD;
    return blocks->in_long_item ? size - 1 : 0;
}

/* Cutting at a line end is best, since another source's block may then come next. */
static size_t choose_cut(struct sequential_blocks *blocks, const char *bytes, size_t size) {
    const struct text_options *options = blocks->options;
    if (options->cut) return options->cut(options->cut_context, bytes, size);
    if (options->unit == TEXT_RECORDS) return cut_records(blocks, bytes, size);
    size_t end = whole_lines(bytes, size);
    if (end) return end;
    if (options->unit == TEXT_LINES) return size; /* too long: loading it will fail */

    for (end = size; end && !is_separator(bytes[end - 1]);) end--;
    if (end == 0) end = leading_bom_bytes(bytes, size);
    blocks->in_long_item = end == 0;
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

    size_t full = full_block_bytes(blocks->options->unit, blocks->offset), cut = 0;
    for (; !cut; full += TEXT_BLOCK_BYTES) {
        block->last = !fill(blocks, block, full);
        if (block->last) {
            transcoder_close(blocks->input);
            buffer_free(rest);
            return;
        }
        cut = choose_cut(blocks, block->data, full);
    }
    rest->size = 0;
    buffer_append(rest, block->data + cut, block->size - cut);
    block->size = cut;
    blocks->offset = block->offset + cut;
    if (blocks->options->unit == TEXT_LINES) blocks->lines += count_line_ends(block->data, cut, 0);
}
