#include "common/text/file_blocks.h"

#include "common/base/bytes.h"
#include "common/os/file.h"
#include "common/text/block_filling.h"
#include "common/text/line_ends.h"

#include <stdlib.h>

#define OVERLAP (2 * KIB) /* extra bytes, nearly always enough to finish a slice's last item */

static void read_exactly(const struct source *source, int fd, char *to, size_t size,
                         uint64_t offset) {
    const char *name = input_name(source->path);
    if (read_at(fd, name, to, size, source->start + offset) < size) fail_shrunk(name);
}

size_t file_slice_bytes(const struct source *source, const struct text_options *options,
                        uint64_t offset) {
    size_t full = full_block_bytes(options->unit, offset);
    if (options->unit != TEXT_PROSE) return full;

    char tail[KIB];
    read_exactly(source, source->fd, tail, sizeof tail, offset + full - sizeof tail);
    size_t cut = options->quick_cut(tail, sizeof tail);
    if (cut) return full - sizeof tail + cut;

    char *bytes = allocate(full, 1);
    read_exactly(source, source->fd, bytes, full, offset);
    cut = options->cut(options->cut_context, bytes, full);
    free(bytes);
    return cut;
}

/* Appends up to `wanted` of the bytes that follow the block. False at the end of the file. */
static bool extend(struct text_block *block, const struct source *source, int fd, size_t wanted) {
    uint64_t offset = block->offset + block->size;
    size_t size = min64(wanted, source->size - offset);
    read_exactly(source, fd, block_room(block, size), size, offset);
    block->size += size;
    return size > 0;
}

/* Whether a block may start at `at`. The separator after a token goes to the next block, since a
 * block that cuts a long token short would miss a line end there. */
static bool is_border(const char *at, enum text_unit unit) {
    if (unit == TEXT_TOKENS) return is_separator(at[-1]) || is_separator(at[0]);
    return at[-1] == '\n' || (at[-1] == '\r' && at[0] != '\n');
}

/* The first border from `at` on, or else `end`. */
static size_t find_border(const char *bytes, size_t at, size_t end, enum text_unit unit) {
    for (; at < end && !is_border(bytes + at, unit); at++)
        if (is_lines(unit)) at = (size_t)(find_line_end(bytes + at, bytes + end) - bytes);
    return min64(at, end);
}

/* These return the end of the token or line that holds byte `end - 1`, or stop once it is too
 * long. */

static size_t finish_token(struct text_block *block, const struct source *source, int fd,
                           size_t end) {
    size_t start = end - 1;
    while (start && !is_border(block->data + start, TEXT_TOKENS)) start--;

    for (;; end++) {
        if (end == block->size && !extend(block, source, fd, OVERLAP)) return end;
        if (is_border(block->data + end, TEXT_TOKENS)) return end;
        start += leading_bom_bytes(block->data + start, end - start);
        if (end - start > MAX_WORD_BYTES + 1) return end;
    }
}

static size_t finish_line(struct text_block *block, const struct source *source, int fd,
                          enum text_unit unit, size_t end) {
    size_t too_far = end + (unit == TEXT_LINES ? TEXT_MAX_LINE : TEXT_MAX_RECORD) + 1;
    for (size_t more = OVERLAP;; more = min64(2 * more, TEXT_BLOCK_BYTES)) {
        end = find_border(block->data, end, block->size, unit);
        if (end < block->size || end > too_far || !extend(block, source, fd, more)) return end;
    }
}

void file_block_read(struct text_block *block, const struct source *source, int fd,
                     enum text_unit unit) {
    size_t slice = block->size;
    block_clear(block);
    if (unit == TEXT_PROSE) {
        extend(block, source, fd, slice);
        return;
    }

    size_t before = block->offset > 0; /* a byte, to see whether the slice starts at a border */
    size_t end = before + slice;
    block->offset -= before;
    extend(block, source, fd, end + OVERLAP);

    size_t start = before ? find_border(block->data, before, end, unit) : 0;
    block_drop_front(block, start);
    block->size = start == end     ? 0
                  : is_lines(unit) ? finish_line(block, source, fd, unit, end - start)
                                   : finish_token(block, source, fd, end - start);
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
