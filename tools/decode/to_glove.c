/* The records that GloVe's `shuffle` and `glove` read. */
#include "common/base/print_number.h"
#include "tools/decode/formats.h"

struct record {
    uint32_t word, context; /* from 1, and read as signed */
    double value;
};

static void warn_of_training_troubles(const struct header *header, const char *name) {
    static const char reserved[] = "<unk>";
    for (uint32_t row = 0; row < header->rows.count; row++) {
        struct word word = words_at(&header->rows, row);
        if (word.size == strlen(reserved) && memcmp(word.text, reserved, word.size) == 0)
            warning(name,
                    "GloVe's trainer fails on the word %s; rename it in the corpus, or leave it "
                    "out with vocab -x",
                    reserved);
    }
    if (header_columns(header) > header->rows.count)
        warning(name, "there are more columns than rows, and GloVe's trainer takes one vocabulary "
                      "for both; use --to npz or --to mtx for such a matrix");
}

static NORETURN void refuse_score(const struct reader *reader, struct scan_job *job, uint32_t row,
                                  uint32_t column, float score) {
    scan_await_turn(job);
    char scratch[MAX_LABEL_BYTES], number[NUMBER_BYTES + 1];
    *print_float(number, score) = '\0';
    struct word word = words_at(&reader_header(reader)->rows, row);
    struct word context = header_column_label(reader_header(reader), column, scratch);
    fail(reader_name(reader),
         "the score of (%.*s, %.*s) is %s, and GloVe needs values above 0; use pmi -p",
         (int)word.size, word.text, (int)context.size, context.text, number);
}

static void put_records(void *reader, struct scan_job *job, struct cells *cells) {
    uint64_t denominator = reader_header(reader)->denominator;
    bool are_scores = reader_header(reader)->type == STREAM_SCORES;
    char *at = scan_room(job, cells->count * sizeof(struct record));
    for (uint32_t r = 0; r < cells->row_count; r++) {
        uint32_t row = cells->row[r], end = cells->start[r + 1];
        for (uint32_t i = cells->start[r]; i < end; i++) {
            double value =
                are_scores ? cells->score[i] : count_as_double(cells->value[i], denominator);
            if (are_scores && value <= 0)
                refuse_score(reader, job, row, cells->column[i], cells->score[i]);
            struct record record = {row + 1, cells->column[i] + 1, value};
            memcpy(at, &record, sizeof record); /* which is inlined, as mempcpy is not */
            at += sizeof record;
        }
    }
    scan_extend(job, at);
}

void write_glove(struct decoder *decoder) {
    struct reader *reader = decoder->reader;
    const struct header *header = reader_header(reader);
    if (header->type == STREAM_VECTORS) {
        write_glove_vectors(decoder);
        return;
    }
    output_refuse_terminal(decoder->output);
    if (max64(header->rows.count, header_columns(header)) > INT32_MAX)
        fail(reader_name(reader), "GloVe's records hold ids up to %d; use --to mtx", INT32_MAX);
    warn_of_training_troubles(header, reader_name(reader));

    reader_next_part(reader, NULL);
    decode_part(decoder, (struct visitor){.context = reader, .cells = put_records});
    reader_finish(reader);
}
