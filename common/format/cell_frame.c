/* A payload is the number of rows; then packed lists of the gaps between rows, of the rows' lengths
 * and of the gaps between columns; then the values. Gaps, lengths and counts are stored less one,
 * so that the commonest take no bits. */
#include "common/format/cell_frame.h"

#include "common/base/simd.h"
#include "common/format/bitpack.h"
#include "common/format/vector_frame.h"

_Static_assert((int)FRAME_PADDING >= (int)BITPACK_PADDING, "a list may end where its frame does");

/* Begins the frame and packs the rows, which it overwrites. Returns where the columns go. */
static char *pack_rows(struct buffer *out, struct frame *frame, struct cells *cells) {
    size_t count = cells->count, rows = cells->row_count;
    frame->tag = TAG_CELLS;
    frame->count = cells->count;
    frame->first_row = cells->row[0];
    frame->last_row = cells->row[rows - 1];
    for (size_t i = 0; i < rows; i++) cells->start[i] = cells->start[i + 1] - cells->start[i] - 1;
    for (size_t i = rows - 1; i > 0; i--) cells->row[i] -= cells->row[i - 1] + 1;

    char *payload = frame_begin(out, sizeof(uint32_t) + 2 * bitpack_bound(rows, 4) +
                                         bitpack_bound(count, 4) + bitpack_bound(count, 8));
    frame->payload = payload;
    store32(payload, cells->row_count);
    char *end = bitpack32(payload + sizeof(uint32_t), cells->row + 1, rows - 1);
    return bitpack32(end, cells->start, rows);
}

static void finish(struct buffer *out, struct frame frame, const char *end, struct cells *cells) {
    frame.size = (uint32_t)(end - frame.payload);
    frame_end(out, frame);
    cells_clear(cells);
}

void cells_pack(struct buffer *out, struct cells *cells, enum stream_type type) {
    size_t count = cells->count;
    if (!count) return;
    uint32_t gaps[FRAME_ITEMS];
    for (size_t i = 1; i < count; i++) gaps[i] = cells->column[i] - cells->column[i - 1] - 1;
    for (size_t i = 0; i < cells->row_count; i++)
        gaps[cells->start[i]] = cells->column[cells->start[i]];

    struct frame frame = {.first_column = cells->column[0],
                          .last_column = cells->column[count - 1]};
    char *end = bitpack32(pack_rows(out, &frame, cells), gaps, count);
    if (type == STREAM_SCORES) {
        end = mempcpy(end, cells->score, count * sizeof(float));
    } else {
        for (size_t i = 0; i < count; i++) cells->value[i]--;
        end = bitpack64(end, cells->value, count);
    }
    finish(out, frame, end, cells);
}

static char *copy_list(char *to, const struct packed_list *list, size_t count) {
    to = mempcpy(to, list->widths, divide_up(count, BITPACK_BLOCK));
    return mempcpy(to, list->blocks, list->block_bytes);
}

void cells_pack_rows(struct buffer *out, struct cells *cells, const struct packed_cells *packed) {
    struct frame frame = {.first_column = packed->first_column, .last_column = packed->last_column};
    char *end = copy_list(pack_rows(out, &frame, cells), &packed->column_gaps, cells->count);
    finish(out, frame, copy_list(end, &packed->values, cells->count), cells);
}

/* These turn gaps back into indices, and return false if the result is out of bounds. They add in
 * 64 bits, where a frame's gaps cannot wrap, so only the last of a rising series needs a check. */

static bool restore_rows(struct cells *cells, const struct frame *frame) {
    uint64_t row = frame->first_row, end = 0;
    cells->row[0] = frame->first_row;
    cells->start[0] = 0;
    for (size_t i = 1; i < cells->row_count; i++)
        cells->row[i] = (uint32_t)(row += (uint64_t)cells->row[i] + 1);
    for (size_t i = 1; i <= cells->row_count; i++)
        cells->start[i] = (uint32_t)(end += (uint64_t)cells->start[i] + 1);
    return row == frame->last_row && end == cells->count;
}

static bool restore_columns(struct cells *cells, const struct frame *frame, uint32_t columns) {
    for (size_t row = 0; row < cells->row_count; row++) {
        uint32_t *column = cells->column + cells->start[row];
        uint64_t gaps = 0, count = cells->start[row + 1] - cells->start[row];
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) column[i] = (uint32_t)((gaps += column[i]) + i);
        if (gaps + count > columns) return false;
    }
    return cells->column[0] == frame->first_column &&
           cells->column[cells->count - 1] == frame->last_column;
}

/* Does the checks of restore_columns() several times faster, by leaving the gaps as they are. */
static bool check_columns(const struct cells *cells, const struct frame *frame, uint32_t columns) {
    uint64_t column = 0;
    for (size_t row = 0; row < cells->row_count; row++) {
        column = cells->start[row + 1] - cells->start[row] - 1;
        for (size_t i = cells->start[row], end = cells->start[row + 1]; i < end; i++)
            column += cells->column[i];
        if (column >= columns) return false;
    }
    return cells->column[0] == frame->first_column && column == frame->last_column;
}

/* Returns false if a value wraps round to 0. */
SPECIALISED bool add_one(uint64_t *values, size_t count) {
    uint64_t wrapped = 0; /* its top bit is set by a value that goes from all ones to 0 */
    for (size_t i = 0; i < count; i++) {
        uint64_t stored = values[i]++;
        wrapped |= stored & ~(stored + 1);
    }
    return wrapped >> 63 == 0;
}

IN_TWO_FORMS(bool, add_one, (uint64_t * values, size_t count), (values, count))

static bool unpack_counts(struct cells *cells, const char *at, const char *end) {
    return bitunpack64(cells->value, cells->count, at, end) == end &&
           FASTEST(add_one)(cells->value, cells->count);
}

static bool unpack_scores(struct cells *cells, const char *at, const char *end) {
    size_t count = cells->count;
    if ((size_t)(end - at) != count * sizeof(float)) return false;
    memcpy(cells->score, at, count * sizeof(float));
    return are_finite(cells->score, count);
}

static bool unpack(struct cells *cells, const struct frame *frame, const struct header *header,
                   bool only_checks) {
    if (frame->size < sizeof(uint32_t) || frame->last_row >= header->rows.count) return false;
    uint32_t rows = load32(frame->payload);
    if (rows == 0 || rows > frame->count) return false;
    cells->row_count = rows;
    cells->count = frame->count;

    const char *end = frame->payload + frame->size;
    const char *at = bitunpack32(cells->row + 1, rows - 1, frame->payload + sizeof rows, end);
    at = bitunpack32(cells->start + 1, rows, at, end);
    at = bitunpack32(cells->column, cells->count, at, end);
    if (!at || !restore_rows(cells, frame)) return false;
    uint32_t columns = header_columns(header);
    if (only_checks ? !check_columns(cells, frame, columns)
                    : !restore_columns(cells, frame, columns))
        return false;
    if (header->type == STREAM_SCORES) return unpack_scores(cells, at, end);
    return (only_checks && bitpack_is_whole(cells->count, at, end)) ||
           unpack_counts(cells, at, end);
}

void cells_unpack(struct cells *cells, const struct frame *frame, const struct header *header,
                  const char *name) {
    frame_verify(frame, name);
    if (!unpack(cells, frame, header, false)) fail_damaged(name, "a frame of cells is malformed");
}

void cells_check(struct cells *scratch, const struct frame *frame, const struct header *header,
                 const char *name) {
    frame_verify(frame, name);
    if (!unpack(scratch, frame, header, true)) fail_damaged(name, "a frame of cells is malformed");
}
