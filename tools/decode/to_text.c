/* Cells as lines, with labels or in Matrix Market's form, and ids as documents. */
#include "common/base/print_number.h"
#include "common/format/id_frame.h"
#include "common/os/progress.h"
#include "tools/decode/formats.h"
#include "tools/decode/label.h"

#include <inttypes.h>
#include <stdio.h>

#define GAP_TEXT "<gap>"

enum { LINE_ROOM = 2 * (LABEL_ROOM + 1) + NUMBER_BYTES + 1, LOOK_AHEAD = 6 };

struct printer {
    const struct header *header;
    struct output *output;
    bool escaped;
    bool in_document; /* the output so far ends with a token */
};

/* The texts of recent fractional counts. Most cells hold one weight, or the sum of two. */
enum { MEMO_BITS = 10, MEMO_TEXT = 23 };
struct memo {
    uint64_t numerator; /* 0, which no cell holds, if unused */
    char text[MEMO_TEXT];
    uint8_t size;
};

static char *put_fraction(char *to, uint64_t numerator, uint64_t denominator, struct memo *memos) {
    struct memo *memo = &memos[numerator * GOLDEN_STEP >> (64 - MEMO_BITS)];
    if (memo->numerator == numerator) return (char *)memcpy(to, memo->text, MEMO_TEXT) + memo->size;
    char *end = print_count(to, numerator, denominator);
    if (end - to <= MEMO_TEXT) {
        memo->numerator = numerator;
        memo->size = (uint8_t)(end - to);
        memcpy(memo->text, to, MEMO_TEXT);
    }
    return end;
}

static char *put_value(char *to, const struct header *header, const struct cells *cells,
                       uint32_t index, struct memo *memos) {
    if (header->type == STREAM_SCORES) return print_float(to, cells->score[index]);
    if (header->denominator == 1) return print_integer(to, cells->value[index]);
    return put_fraction(to, cells->value[index], header->denominator, memos);
}

/* A rare row's contexts lie far apart in the list. Finding one takes two loads, the second
 * depending on the first, so they are asked for at two distances. */
SPECIALISED void prefetch_contexts(const struct words *words, const struct cells *cells,
                                   uint32_t at) {
    if (at + 2 * LOOK_AHEAD >= cells->count) return;
    __builtin_prefetch(&words->starts[cells->column[at + 2 * LOOK_AHEAD]]);
    __builtin_prefetch(words_at(words, cells->column[at + LOOK_AHEAD]).text);
}

static void print_labelled(void *context, struct scan_job *job, struct cells *cells) {
    const struct printer *printer = context;
    const struct header *header = printer->header;
    const struct words *contexts = header_contexts(header);
    struct memo memos[1 << MEMO_BITS] = {0};
    for (uint32_t r = 0; r < cells->row_count; r++)
        for (uint32_t i = cells->start[r]; i < cells->start[r + 1]; i++) {
            if (!header->positional) prefetch_contexts(contexts, cells, i);
            char *at = scan_room(job, LINE_ROOM);
            at = put_row(at, header, cells->row[r], printer->escaped);
            *at++ = '\t';
            at = put_column(at, header, cells->column[i], printer->escaped);
            *at++ = '\t';
            at = put_value(at, header, cells, i, memos);
            *at++ = '\n';
            scan_extend(job, at);
        }
}

static void print_numbered(void *context, struct scan_job *job, struct cells *cells) {
    const struct printer *printer = context;
    struct memo memos[1 << MEMO_BITS] = {0};
    for (uint32_t r = 0; r < cells->row_count; r++) {
        char digits[NUMBER_BYTES] = "";
        struct word row = {digits, (size_t)(print_integer(digits, cells->row[r] + 1) - digits)};
        for (uint32_t i = cells->start[r]; i < cells->start[r + 1]; i++) {
            char *at = put_word(scan_room(job, LINE_ROOM), row, false);
            *at++ = ' ';
            at = print_integer(at, (uint64_t)cells->column[i] + 1);
            *at++ = ' ';
            at = put_value(at, printer->header, cells, i, memos);
            *at++ = '\n';
            scan_extend(job, at);
        }
    }
}

/* A job cannot know whether the one before it ends inside a document. So it is printed as if it
 * did not, and join_documents() puts the missing space or newline between the two. */
struct edges {
    char joint; /* what that would be; 0 until the job has an id */
    bool in_document;
};

static void print_ids(void *context, struct scan_job *job, const uint32_t *ids, size_t count) {
    const struct printer *printer = context;
    struct edges *edges = job->state;
    for (size_t i = 0; i < count; i++) {
        char *at = scan_room(job, 1 + LABEL_ROOM);
        char separator = ids[i] == ID_BREAK ? '\n' : ' ';
        if (!edges->joint) edges->joint = separator;
        if (edges->in_document) *at++ = separator;
        edges->in_document = ids[i] != ID_BREAK;
        if (ids[i] >= ID_FIRST_WORD)
            at = put_row(at, printer->header, ids[i] - ID_FIRST_WORD, printer->escaped);
        else if (ids[i] == ID_GAP)
            at = stpcpy(at, GAP_TEXT);
        scan_extend(job, at);
    }
}

static void join_documents(void *context, struct scan_job *job) {
    struct printer *printer = context;
    struct edges *edges = job->state;
    if (!edges->joint) return;
    if (printer->in_document) output_write(printer->output, &edges->joint, 1);
    printer->in_document = edges->in_document;
    *edges = (struct edges){0};
}

void write_text(struct decoder *decoder) {
    do {
        if (reader_header(decoder->reader)->type == STREAM_VECTORS) {
            write_vector_table(decoder);
            continue;
        }
        struct printer printer = {reader_header(decoder->reader), decoder->output,
                                  output_is_terminal(decoder->output), false};
        struct visitor visitor = {&printer, sizeof(struct edges), .cells = print_labelled,
                                  .ids = print_ids, .finish = join_documents};
        while (reader_next_part(decoder->reader, NULL)) decode_part(decoder, visitor);
        if (printer.in_document) output_write(decoder->output, "\n", 1);
    } while (reader_next_stream(decoder->reader));
}

/* Always `real general`: SciPy truncates under `integer` and doubles under `symmetric`. */
void write_mtx(struct decoder *decoder) {
    struct printer printer = {.header = reader_header(decoder->reader)};
    reader_next_part(decoder->reader, NULL);
    struct frame_index frames = frame_index_open(decoder->reader, decoder->resources, NULL);

    char head[LINE_ROOM];
    int size = snprintf(head, sizeof head,
                        "%%%%MatrixMarket matrix coordinate real general\n"
                        "%" PRIu32 " %" PRIu32 " %" PRIu64 "\n",
                        printer.header->rows.count, header_columns(printer.header), frames.cells);
    output_write(decoder->output, head, (size_t)size);
    progress_phase("converting", "bytes", frames.bytes);
    decoder->cells =
        scan_index(&frames, decoder->resources->threads,
                   &(struct visitor){&printer, .cells = print_numbered, .output = decoder->output});
    frame_index_close(&frames);
}
