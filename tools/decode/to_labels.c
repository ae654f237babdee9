/* The lists of rows and of columns, alone or with their sums or frequencies. */
#include "common/base/memory.h"
#include "common/base/print_number.h"
#include "common/lexicon/vocabulary_line.h"
#include "common/os/tab_lines.h"
#include "tools/decode/formats.h"

enum axis { ROWS, COLUMNS };

/* `sums` may be NULL. */
static void print_list(struct output *output, const struct header *header, enum axis axis,
                       const struct sum_list *sums) {
    struct tab_lines lines = {.output = output};
    uint32_t count = axis == ROWS ? header->rows.count : header_columns(header);
    for (uint32_t i = 0; i < count; i++) {
        char label[MAX_LABEL_BYTES], number[NUMBER_BYTES];
        struct word fields[2] = {axis == ROWS ? words_at(&header->rows, i)
                                              : header_column_label(header, i, label)};
        if (sums)
            fields[1] = word_between(number, print_count(number, sums->at[i], header->denominator));
        tab_line(&lines, fields, sums ? 2 : 1);
    }
    tab_lines_finish(&lines);
}

/* The lists come first in a stream, but none is printed from a stream that is not whole. */
static void check_part(struct decoder *decoder) { decode_part(decoder, (struct visitor){0}); }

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

void write_vocab(struct decoder *decoder) {
    const struct header *header = reader_header(decoder->reader);
    if (!header->frequencies.are_known)
        fail(reader_name(decoder->reader),
             "it has no frequencies, since it comes from tally or from an earlier release; count "
             "the text again, or list just the words with --to rows");
    reader_next_part(decoder->reader, NULL);
    check_part(decoder);
    reader_finish(decoder->reader);

    struct buffer lines = {0};
    for (uint32_t id = 0; id < header->rows.count; id++) {
        add_vocabulary_line(&lines, words_at(&header->rows, id),
                            (uint64_t)header->frequencies.rows.at[id], decoder->output);
        if (lines.size >= MIB || id + 1 == header->rows.count) output_send(decoder->output, &lines);
    }
    buffer_free(&lines);
}

void write_rows(struct decoder *decoder) { write_labels(decoder, ROWS); }
void write_columns(struct decoder *decoder) { write_labels(decoder, COLUMNS); }
void write_row_sums(struct decoder *decoder) { write_sums(decoder, ROWS); }
void write_column_sums(struct decoder *decoder) { write_sums(decoder, COLUMNS); }
