#include "common/format/preview.h"

#include "common/base/memory.h"
#include "common/base/print_number.h"
#include "common/format/vector_frame.h"
#include "common/os/tab_lines.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE_BYTES = 256, SHOWN_DIMENSIONS = 5 };

static void show_cell(struct tab_lines *lines, const struct header *header,
                      const struct cells *cells, uint32_t row, uint32_t cell) {
    char label[MAX_LABEL_BYTES], number[NUMBER_BYTES];
    char *end = header->type == STREAM_SCORES
                    ? print_float(number, cells->score[cell])
                    : print_count(number, cells->value[cell], header->denominator);
    TAB_LINE(lines, words_at(&header->rows, row),
             header_column_label(header, cells->column[cell], label), word_between(number, end));
}

static void show_cells(struct tab_lines *lines, const struct header *header,
                       const struct frame *frame) {
    struct cells *cells = allocate_zeroed(1, sizeof *cells);
    cells_unpack(cells, frame, header, NULL);
    for (uint32_t i = 0, row = 0; i < cells->count && lines->count < PREVIEW_LINES; i++) {
        if (i == cells->start[row + 1]) row++;
        show_cell(lines, header, cells, cells->row[row], i);
    }
    free(cells);
}

static void show_vectors(struct tab_lines *lines, const struct header *header,
                         const struct frame *frame) {
    struct vectors *vectors = allocate(1, sizeof *vectors);
    vectors_unpack(vectors, frame, header->dimensions, NULL);
    size_t shown = min64(header->dimensions, SHOWN_DIMENSIONS);
    for (uint32_t i = 0; i < vectors->count && lines->count < PREVIEW_LINES; i++) {
        char numbers[SHOWN_DIMENSIONS][NUMBER_BYTES];
        struct word fields[SHOWN_DIMENSIONS + 2] = {
            words_at(&header->rows, vectors->first_row + i)};
        for (size_t d = 0; d < shown; d++) {
            snprintf(numbers[d], NUMBER_BYTES, "% .4f",
                     vectors->values[(size_t)i * header->dimensions + d]);
            fields[1 + d] = word_of(numbers[d]);
        }
        fields[1 + shown] = word_of("...");
        tab_line(lines, fields, 1 + shown + (shown < header->dimensions));
    }
    free(vectors);
}

void preview_show(struct output *output, const struct header *header, enum stream_type type,
                  struct buffer *first_frames, uint64_t total) {
    struct header typed = *header; /* a view: it owns nothing */
    typed.type = type;
    struct tab_lines lines = {.output = output};
    struct frame frame;
    for (size_t at = 0; frame_next(first_frames, &at, &frame, NULL);)
        (type == STREAM_VECTORS ? show_vectors : show_cells)(&lines, &typed, &frame);

    char shape[LINE_BYTES / 4];
    if (type == STREAM_VECTORS)
        snprintf(shape, sizeof shape, "vectors, of %u dimensions", header->dimensions);
    else
        snprintf(shape, sizeof shape, "cells, in %u rows by %u columns", header->rows.count,
                 header_columns(header));
    lines.text.size += (size_t)snprintf(
        buffer_room(&lines.text, LINE_BYTES), LINE_BYTES,
        "(%" PRIu64 " of %" PRIu64 " %s)\n"
        "This is a preview. Keep the %s with -o FILE or > FILE, or read them with | decode.\n",
        lines.count, total, shape, stream_type_name(type));
    tab_lines_finish(&lines);
}
