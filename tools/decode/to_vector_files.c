/* Vectors as a table, and as word2vec, GloVe and NumPy keep them. */
#include "common/base/print_number.h"
#include "common/os/tab_lines.h"
#include "tools/decode/formats.h"
#include "tools/decode/label.h"
#include "tools/decode/npy_head.h"

#include <stdio.h>

enum { HEADING_BYTES = sizeof "(4294967295, 4294967295)" };

struct printer {
    const struct header *header;
    char separator;
    bool binary, escaped;
};

static void print_lines(void *context, struct scan_job *job, const struct vectors *vectors) {
    const struct printer *printer = context;
    size_t dimensions = printer->header->dimensions;
    for (uint32_t i = 0; i < vectors->count; i++) {
        const float *values = vectors->values + i * dimensions;
        char *at = scan_room(job, LABEL_ROOM + dimensions * (1 + NUMBER_BYTES) + 1);
        at = put_row(at, printer->header, vectors->first_row + i, printer->escaped);
        if (printer->binary) {
            *at++ = printer->separator;
            at = mempcpy(at, values, dimensions * sizeof *values);
        } else {
            for (size_t d = 0; d < dimensions; d++) {
                *at++ = printer->separator;
                at = print_float(at, values[d]);
            }
        }
        *at++ = '\n';
        scan_extend(job, at);
    }
}

static void write_lines(struct decoder *decoder, char separator, bool binary) {
    struct printer printer = {reader_header(decoder->reader), separator, binary,
                              output_is_terminal(decoder->output)};
    while (reader_next_part(decoder->reader, NULL))
        decode_part(decoder, (struct visitor){&printer, .vectors = print_lines});
}

void write_vector_table(struct decoder *decoder) { write_lines(decoder, '\t', false); }

void write_glove_vectors(struct decoder *decoder) {
    write_lines(decoder, ' ', false);
    reader_finish(decoder->reader);
}

static void write_under_heading(struct decoder *decoder, bool binary) {
    const struct header *header = reader_header(decoder->reader);
    char heading[HEADING_BYTES];
    int size = snprintf(heading, sizeof heading, "%u %u\n", header->rows.count, header->dimensions);
    output_write(decoder->output, heading, (size_t)size);
    write_lines(decoder, ' ', binary);
    reader_finish(decoder->reader);
}

void write_word2vec(struct decoder *decoder) { write_under_heading(decoder, false); }

void write_word2vec_binary(struct decoder *decoder) {
    output_refuse_terminal(decoder->output);
    write_under_heading(decoder, true);
}

static void put_values(void *header, struct scan_job *job, const struct vectors *vectors) {
    size_t size =
        (size_t)vectors->count * ((const struct header *)header)->dimensions * sizeof(float);
    scan_extend(job, mempcpy(scan_room(job, size), vectors->values, size));
}

void write_npy(struct decoder *decoder) {
    const struct header *header = reader_header(decoder->reader);
    char shape[HEADING_BYTES], head[NPY_HEAD_BYTES];
    snprintf(shape, sizeof shape, "(%u, %u)", header->rows.count, header->dimensions);
    npy_head(head, "<f4", shape);
    output_refuse_terminal(decoder->output);
    output_write(decoder->output, head, sizeof head);
    reader_next_part(decoder->reader, NULL);
    decode_part(decoder, (struct visitor){(void *)header, .vectors = put_values});
    reader_finish(decoder->reader);
}

void write_singular_values(struct decoder *decoder) {
    const struct header *header = reader_header(decoder->reader);
    if (!header->singular_values)
        fail(reader_name(decoder->reader),
             "these vectors have no singular values; only those that svd writes have");
    reader_next_part(decoder->reader, NULL);
    decode_part(decoder, (struct visitor){0});
    reader_finish(decoder->reader);

    struct tab_lines lines = {.output = decoder->output};
    for (uint32_t d = 0; d < header->dimensions; d++) {
        char number[NUMBER_BYTES];
        TAB_LINE(&lines, word_between(number, print_float(number, header->singular_values[d])));
    }
    tab_lines_finish(&lines);
}
