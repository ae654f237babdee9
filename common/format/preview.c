#include "common/format/preview.h"

#include "common/base/escape.h"
#include "common/base/memory.h"
#include "common/base/print_number.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE_BYTES = 256 };

static void add_label(struct buffer *text, struct word label) {
    text->size += escape(buffer_room(text, label.size * ESCAPE_GROWTH), label.text, label.size);
    buffer_append(text, "\t", 1);
}

static void add_cell(struct buffer *text, const struct header *header, const struct cells *cells,
                     uint32_t row, uint32_t cell) {
    char scratch[MAX_LABEL_BYTES];
    add_label(text, words_at(&header->rows, row));
    add_label(text, header_column_label(header, cells->column[cell], scratch));

    char *end = buffer_room(text, NUMBER_BYTES + 1);
    end = header->type == STREAM_SCORES ? print_float(end, cells->score[cell])
                                        : print_count(end, cells->value[cell], header->denominator);
    *end++ = '\n';
    text->size = (size_t)(end - text->data);
}

void preview_show(struct output *output, const struct header *header, enum stream_type type,
                  struct buffer *first_frames, uint64_t total) {
    struct header typed = *header; /* a view: it owns nothing */
    typed.type = type;
    struct cells *cells = allocate_zeroed(1, sizeof *cells);
    struct buffer text = {0};
    struct frame frame;
    unsigned shown = 0;

    buffer_room(first_frames, FRAME_PADDING);
    for (size_t at = 0; shown < PREVIEW_CELLS && frame_next(first_frames, &at, &frame, NULL);) {
        cells_unpack(cells, &frame, &typed, NULL);
        for (uint32_t i = 0, row = 0; i < cells->count && shown < PREVIEW_CELLS; i++, shown++) {
            if (i == cells->start[row + 1]) row++;
            add_cell(&text, &typed, cells, cells->row[row], i);
        }
    }
    text.size += (size_t)snprintf(
        buffer_room(&text, LINE_BYTES), LINE_BYTES,
        "(%u of %" PRIu64 " cells, in %u rows by %u columns)\n"
        "This is a preview. Keep the %s with -o FILE or > FILE, or read them with | decode.\n",
        shown, total, header->rows.count, header_columns(header), stream_type_name(type));
    output_write(output, text.data, text.size);
    buffer_free(&text);
    free(cells);
}
