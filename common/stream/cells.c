/* A payload is the number of rows; then packed lists of the gaps between rows, of the rows' lengths
 * and of the gaps between columns; then the values. Gaps, lengths and counts are stored less one,
 * so that the commonest take no bits. */
#include "common/stream/cells.h"

#include "common/bytes.h"
#include "common/stream/bitpack.h"

/* Turns the cells into the numbers that are stored. */
static void take_differences(struct cells *cells, uint32_t *restrict column_gaps) {
    size_t count = cells->count, rows = cells->row_count;
    for (size_t i = 1; i < count; i++) column_gaps[i] = cells->column[i] - cells->column[i - 1] - 1;
    for (size_t i = 0; i < rows; i++) {
        column_gaps[cells->start[i]] = cells->column[cells->start[i]];
        cells->start[i] = cells->start[i + 1] - cells->start[i] - 1;
    }
    for (size_t i = rows - 1; i > 0; i--) cells->row[i] -= cells->row[i - 1] + 1;
}

void cells_pack(struct buffer *out, struct cells *cells, enum stream_type type) {
    size_t count = cells->count, rows = cells->row_count;
    if (!count) return;
    struct frame frame = {
        .tag = TAG_CELLS,
        .count = cells->count,
        .first_row = cells->row[0],
        .first_column = cells->column[0],
        .last_row = cells->row[rows - 1],
        .last_column = cells->column[count - 1],
    };
    uint32_t column_gaps[FRAME_ITEMS];
    take_differences(cells, column_gaps);

    char *payload = frame_begin(out, sizeof(uint32_t) + 2 * bitpack_bound(rows, 4) +
                                         bitpack_bound(count, 4) + bitpack_bound(count, 8));
    store32(payload, cells->row_count);
    char *end = bitpack32(payload + sizeof(uint32_t), cells->row + 1, rows - 1);
    end = bitpack32(end, cells->start, rows);
    end = bitpack32(end, column_gaps, count);
    if (type == STREAM_SCORES) {
        end = mempcpy(end, cells->score, count * sizeof(float));
    } else {
        for (size_t i = 0; i < count; i++) cells->value[i]--;
        end = bitpack64(end, cells->value, count);
    }
    frame.size = (uint32_t)(end - payload);
    frame_end(out, frame);
    cells_clear(cells);
}

/* These undo take_differences(), and return false if the result is out of bounds. They add in 64
 * bits, where a frame's gaps cannot wrap, so only the last of a rising series needs a check. */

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
        uint64_t column = UINT64_MAX;
#pragma GCC unroll 4
        for (size_t i = cells->start[row], end = cells->start[row + 1]; i < end; i++)
            cells->column[i] = (uint32_t)(column += (uint64_t)cells->column[i] + 1);
        if (column >= columns) return false;
    }
    return cells->column[0] == frame->first_column &&
           cells->column[cells->count - 1] == frame->last_column;
}

static bool unpack_counts(struct cells *cells, const char *at, const char *end) {
    if (bitunpack64(cells->value, cells->count, at, end) != end) return false;
    uint64_t wrapped = 0; /* its top bit is set by a value that goes from all ones to 0 */
    for (size_t i = 0, count = cells->count; i < count; i++) {
        uint64_t stored = cells->value[i]++;
        wrapped |= stored & ~(stored + 1);
    }
    return wrapped >> 63 == 0;
}

static bool unpack_scores(struct cells *cells, const char *at, const char *end) {
    enum { EXPONENT = 0x7f800000 }; /* all set in an infinity or a NaN */
    size_t count = cells->count;
    if ((size_t)(end - at) != count * sizeof(float)) return false;
    memcpy(cells->score, at, count * sizeof(float));
    uint32_t not_finite = 0;
    for (size_t i = 0; i < count; i++)
        not_finite += (load32(at + i * sizeof(float)) & EXPONENT) == EXPONENT;
    return !not_finite;
}

static bool unpack(struct cells *cells, const struct frame *frame, const struct header *header) {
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
    if (!restore_columns(cells, frame, header_columns(header))) return false;
    return header->type == STREAM_SCORES ? unpack_scores(cells, at, end)
                                         : unpack_counts(cells, at, end);
}

void cells_unpack(struct cells *cells, const struct frame *frame, const struct header *header,
                  const char *name) {
    frame_verify(frame, name);
    if (!unpack(cells, frame, header)) fail_damaged(name, "a frame of cells is malformed");
}
