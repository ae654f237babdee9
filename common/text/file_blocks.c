#include "common/text/file_blocks.h"

#include "common/base/bytes.h"
#include "common/os/file.h"
#include "common/text/block_filling.h"

#include <stdlib.h>

#define OVERLAP (2 * KIB) /* read past a slice at once: nearly always enough to finish it */

size_t file_block_count(const struct source *source) {
    return source->size ? (source->size - 1) / TEXT_BLOCK_BYTES + 1 : 1;
}

static void read_exactly(const struct source *source, int fd, char *to, size_t size,
                         uint64_t offset) {
    const char *name = input_name(source->path);
    if (read_at(fd, name, to, size, source->start + offset) < size)
        fail(name, "the file shrank while it was being read; run again once it is complete");
}

/* Appends up to `wanted` of the bytes that follow the block. False at the end of the file. */
static bool extend(struct text_block *block, const struct source *source, int fd, size_t wanted) {
    uint64_t offset = block->offset + block->size;
    size_t size = min64(wanted, source->size - offset);
    read_exactly(source, fd, block_room(block, size), size, offset);
    block->size += size;
    return size > 0;
}

/* Whether a block may start at `at`. The separator after a token is not the token's: a slice that
 * gives up on a long one would never see that a line ends there. */
static bool is_border(const char *at, enum text_unit unit) {
    if (unit == TEXT_TOKENS) return is_separator(at[-1]) || is_separator(at[0]);
    return at[-1] == '\n' || (at[-1] == '\r' && at[0] != '\n');
}

/* Where the token or line that holds byte `end - 1` stops, or has proved too long. */
static size_t finish_last(struct text_block *block, const struct source *source, int fd,
                          enum text_unit unit, size_t end) {
    size_t limit = unit == TEXT_TOKENS ? MAX_WORD_BYTES : TEXT_MAX_LINE;
    size_t start = end - 1;
    while (start && !is_border(block->data + start, unit)) start--;

    for (;; end++) {
        if (end == block->size && !extend(block, source, fd, OVERLAP)) return end;
        if (is_border(block->data + end, unit)) return end;
        if (unit == TEXT_TOKENS) start += leading_bom_bytes(block->data + start, end - start);
        if (end - start > limit + 1) return end;
    }
}

void file_block_read(struct text_block *block, const struct source *source, int fd,
                     enum text_unit unit) {
    size_t before = block->offset > 0; /* a byte, to see whether the slice starts at a border */
    size_t end = before + min64(TEXT_BLOCK_BYTES, source->size - block->offset);
    block_clear(block);
    block->offset -= before;
    extend(block, source, fd, end + OVERLAP);

    size_t start = before;
    while (before && start < end && !is_border(block->data + start, unit)) start++;
    block_drop_front(block, start);
    block->size = start < end ? finish_last(block, source, fd, unit, end - start) : 0;
}

uint64_t file_lines_before(const struct source *source, int fd, uint64_t offset) {
    char *bytes = allocate(TEXT_BLOCK_BYTES, 1), before = '\0';
    uint64_t lines = 0;
    for (uint64_t at = 0; at < offset; at += TEXT_BLOCK_BYTES) {
        size_t size = min64(TEXT_BLOCK_BYTES, offset - at);
        read_exactly(source, fd, bytes, size, at);
        lines += count_line_ends(bytes, size, before);
        before = bytes[size - 1];
    }
    free(bytes);
    return lines;
}
