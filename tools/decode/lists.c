/* The lists of rows and of columns, alone or with their sums. */
#include "common/base/memory.h"
#include "common/base/print_number.h"
#include "tools/decode/formats.h"
#include "tools/decode/label.h"

enum axis { ROWS, COLUMNS };

/* `sums` may be NULL. */
static void print_list(struct output *output, const struct header *header, enum axis axis,
                       const struct sum_list *sums) {
    bool escaped = output_is_terminal(output);
    uint32_t count = axis == ROWS ? header->rows.count : header_columns(header);
    struct buffer text = {0};
    for (uint32_t i = 0; i < count; i++) {
        char *at = buffer_room(&text, LABEL_ROOM + 1 + NUMBER_BYTES + 1);
        at = axis == ROWS ? put_row(at, header, i, escaped) : put_column(at, header, i, escaped);
        if (sums) {
            *at++ = '\t';
            at = print_count(at, sums->at[i], header->denominator);
        }
        *at++ = '\n';
        text.size = (size_t)(at - text.data);
        if (text.size >= MIB || i + 1 == count) output_send(output, &text);
    }
    buffer_free(&text);
}

/* The lists come first in a stream, but none is printed from a stream that is not whole. */
static void check_part(struct decoder *decoder) { scan(decoder, &(struct visitor){0}); }

/* Joined streams give the longest of their lists, as kmerge would. */
static void write_labels(struct decoder *decoder, enum axis axis) {
    struct reader *reader = decoder->reader;
    struct header longest = {0};
    header_copy(&longest, reader_header(reader));
    for (;;) {
        while (reader_next_part(reader, NULL)) check_part(decoder);
        if (!reader_next_stream(reader)) break;
        const struct header *next = reader_header(reader);
        header_require_match(next, reader_name(reader), &longest, "the stream before it");
        if (axis == ROWS ? next->rows.count > longest.rows.count
                         : header_columns(next) > header_columns(&longest)) {
            header_free(&longest);
            header_copy(&longest, next);
        }
    }
    print_list(decoder->output, &longest, axis, NULL);
    header_free(&longest);
}

static void write_sums(struct decoder *decoder, enum axis axis) {
    struct sums sums = {0};
    reader_next_part(decoder->reader, &sums);
    check_part(decoder);
    reader_finish(decoder->reader);
    print_list(decoder->output, reader_header(decoder->reader), axis,
               axis == ROWS ? &sums.rows : &sums.columns);
    sums_free(&sums);
}

void write_rows(struct decoder *decoder) { write_labels(decoder, ROWS); }
void write_columns(struct decoder *decoder) { write_labels(decoder, COLUMNS); }
void write_row_sums(struct decoder *decoder) { write_sums(decoder, ROWS); }
void write_column_sums(struct decoder *decoder) { write_sums(decoder, COLUMNS); }
