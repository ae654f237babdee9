#include "common/format/preview.h"

#include "common/base/memory.h"
#include "common/base/print_number.h"
#include "common/os/table_writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE_BYTES = 256 };

static void show_cell(struct table_writer *table, const struct header *header,
                      const struct cells *cells, uint32_t row, uint32_t cell) {
    char label[MAX_LABEL_BYTES], number[NUMBER_BYTES];
    char *end = header->type == STREAM_SCORES
                    ? print_float(number, cells->score[cell])
                    : print_count(number, cells->value[cell], header->denominator);
    TABLE_LINE(table, words_at(&header->rows, row),
               header_column_label(header, cells->column[cell], label), word_between(number, end));
}

void preview_show(struct output *output, const struct header *header, enum stream_type type,
                  struct buffer *first_frames, uint64_t total) {
    struct header typed = *header; /* a view: it owns nothing */
    typed.type = type;
    struct cells *cells = allocate_zeroed(1, sizeof *cells);
    struct table_writer table = {.output = output};
    struct frame frame;
    unsigned shown = 0;

    for (size_t at = 0; shown < PREVIEW_CELLS && frame_next(first_frames, &at, &frame, NULL);) {
        cells_unpack(cells, &frame, &typed, NULL);
        for (uint32_t i = 0, row = 0; i < cells->count && shown < PREVIEW_CELLS; i++, shown++) {
            if (i == cells->start[row + 1]) row++;
            show_cell(&table, &typed, cells, cells->row[row], i);
        }
    }
    table.text.size += (size_t)snprintf(
        buffer_room(&table.text, LINE_BYTES), LINE_BYTES,
        "(%u of %" PRIu64 " cells, in %u rows by %u columns)\n"
        "This is a preview. Keep the %s with -o FILE or > FILE, or read them with | decode.\n",
        shown, total, header->rows.count, header_columns(header), stream_type_name(type));
    table_finish(&table);
    free(cells);
}
