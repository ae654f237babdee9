/* --info says what a stream is, how large, and how it was made; --check only reads all of it. */
#include "common/base/print_number.h"
#include "common/format/id_frame.h"
#include "common/os/tab_lines.h"
#include "tools/decode/formats.h"

/* Of one job, or of a whole stream. */
struct totals {
    enum stream_type type;
    uint64_t cells;
    uint128 counts;
    double scores;
    uint64_t tokens, gaps, documents;
    bool has_ids, starts_in_document, ends_in_document;
};

static void add_cells(void *context, struct scan_job *job, struct cells *cells) {
    struct totals *totals = job->state;
    totals->cells += cells->count;
    if (((const struct totals *)context)->type == STREAM_SCORES)
        for (uint32_t i = 0; i < cells->count; i++) totals->scores += cells->score[i];
    else
        for (uint32_t i = 0; i < cells->count; i++) totals->counts += cells->value[i];
}

static void add_ids(void *context, struct scan_job *job, const uint32_t *ids, size_t count) {
    (void)context;
    struct totals *totals = job->state;
    for (size_t i = 0; i < count; i++) {
        bool token = ids[i] != ID_BREAK;
        if (!totals->has_ids) totals->starts_in_document = token;
        totals->has_ids = true;
        totals->tokens += token;
        totals->gaps += ids[i] == ID_GAP;
        totals->documents += token && !totals->ends_in_document;
        totals->ends_in_document = token;
    }
}

static void add_job(void *context, struct scan_job *job) {
    struct totals *all = context;
    struct totals *added = job->state;
    all->cells += added->cells;
    all->counts += added->counts;
    all->scores += added->scores;
    all->tokens += added->tokens;
    all->gaps += added->gaps;
    all->documents += added->documents - (all->ends_in_document && added->starts_in_document);
    all->ends_in_document = added->ends_in_document;
    *added = (struct totals){0};
}

static void add_line(struct tab_lines *lines, const char *key, const char *value) {
    TAB_LINE(lines, word_of(key), word_of(value));
}

static void add_number(struct tab_lines *lines, const char *key, uint64_t value) {
    char digits[NUMBER_BYTES];
    TAB_LINE(lines, word_of(key), word_between(digits, print_integer(digits, value)));
}

static void describe(struct tab_lines *lines, const struct header *header,
                     const struct totals *totals, uint64_t parts) {
    add_line(lines, "type", stream_type_name(header->type));
    add_number(lines, "version", stream_version(header, header->type));
    add_number(lines, "rows", header->rows.count);
    if (header->type == STREAM_IDS) {
        add_number(lines, "tokens", totals->tokens);
        add_number(lines, "gaps", totals->gaps);
        add_number(lines, "documents", totals->documents);
    } else if (header->type != STREAM_VECTORS) {
        add_number(lines, "columns", header_columns(header));
        if (header->type == STREAM_RUNS) add_number(lines, "runs", parts);
        add_number(lines, "cells", totals->cells);
        char total[NUMBER_BYTES + 1];
        char *end = header->type == STREAM_SCORES
                        ? print_double(total, totals->scores)
                        : print_count(total, totals->counts, header->denominator);
        *end = '\0';
        add_line(lines, "total", total);
    }
    if (header->frequencies.are_known) add_number(lines, "tokens", totals->tokens);
    for (size_t i = 0; i < header->setting_count; i++)
        add_line(lines, header->settings[i].key, header->settings[i].value);
}

void write_info(struct decoder *decoder) {
    struct tab_lines lines = {.output = decoder->output};
    do {
        const struct header *header = reader_header(decoder->reader);
        struct totals totals = {.type = header->type};
        struct visitor visitor = {&totals, sizeof totals, .cells = add_cells, .ids = add_ids,
                                  .finish = add_job};
        struct sums sums = {0}, *wanted = counts_windows(header, header->type) ? &sums : NULL;
        uint64_t parts = 0;
        for (; reader_next_part(decoder->reader, wanted); parts++) {
            totals.tokens += (uint64_t)header->frequencies.tokens;
            decode_part(decoder, visitor);
        }
        describe(&lines, header, &totals, parts);
        if (wanted) add_number(&lines, "windows", (uint64_t)sums.windows);
        sums_free(&sums);
    } while (reader_next_stream(decoder->reader));
    tab_lines_finish(&lines);
}

void check_streams(struct decoder *decoder) {
    do {
        bool has_sums = reader_header(decoder->reader)->type & (STREAM_RUNS | STREAM_COUNTS);
        struct sums sums = {0};
        for (; reader_next_part(decoder->reader, &sums); sums_clear(&sums))
            decode_part(decoder, (struct visitor){.sums = has_sums ? &sums : NULL});
        sums_free(&sums);
    } while (reader_next_stream(decoder->reader));
}
