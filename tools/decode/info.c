/* --info: what a stream is, how large, and how it was made. */
#include "common/base/escape.h"
#include "common/base/print_number.h"
#include "common/format/id_frame.h"
#include "tools/decode/formats.h"

/* Of one piece, or of a whole stream. */
struct totals {
    uint64_t cells;
    uint128 counts;
    double scores;
    uint64_t tokens, gaps, documents;
    bool has_ids, starts_in_document, ends_in_document;
};

static void add_counts(void *context, struct piece *piece, const struct cells *cells) {
    (void)context;
    struct totals *totals = piece->notes;
    totals->cells += cells->count;
    for (uint32_t i = 0; i < cells->count; i++) totals->counts += cells->value[i];
}

static void add_scores(void *context, struct piece *piece, const struct cells *cells) {
    (void)context;
    struct totals *totals = piece->notes;
    totals->cells += cells->count;
    for (uint32_t i = 0; i < cells->count; i++) totals->scores += cells->score[i];
}

static void add_ids(void *context, struct piece *piece, const uint32_t *ids, size_t count) {
    (void)context;
    struct totals *totals = piece->notes;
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

static void add_piece(void *context, const struct piece *piece) {
    struct totals *all = context;
    const struct totals *added = piece->notes;
    all->cells += added->cells;
    all->counts += added->counts;
    all->scores += added->scores;
    all->tokens += added->tokens;
    all->gaps += added->gaps;
    all->documents += added->documents - (all->ends_in_document && added->starts_in_document);
    all->ends_in_document = added->ends_in_document;
}

/* Settings are ASCII as our programs write them, so they are escaped wherever they go. */
static void add_escaped(struct buffer *lines, const char *text, char end) {
    size_t size = strlen(text);
    char *room = buffer_room(lines, size * ESCAPE_GROWTH);
    lines->size += escape(room, text, size);
    buffer_append(lines, &end, 1);
}

static void add_line(struct buffer *lines, const char *key, const char *value) {
    add_escaped(lines, key, '\t');
    add_escaped(lines, value, '\n');
}

static void add_number(struct buffer *lines, const char *key, uint64_t value) {
    char digits[NUMBER_BYTES + 1];
    *print_integer(digits, value) = '\0';
    add_line(lines, key, digits);
}

static void describe(struct buffer *lines, const struct header *header, const struct totals *totals,
                     uint64_t parts) {
    add_line(lines, "type", stream_type_name(header->type));
    add_number(lines, "version", STREAM_VERSION);
    add_number(lines, "rows", header->rows.count);
    if (header->type == STREAM_IDS) {
        add_number(lines, "tokens", totals->tokens);
        add_number(lines, "gaps", totals->gaps);
        add_number(lines, "documents", totals->documents);
    } else {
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
    for (size_t i = 0; i < header->setting_count; i++)
        add_line(lines, header->settings[i].key, header->settings[i].value);
}

void write_info(struct decoder *decoder) {
    struct buffer lines = {0};
    do {
        const struct header *header = reader_header(decoder->reader);
        struct totals totals = {0};
        struct visitor visitor = {&totals, sizeof totals,
                                  header->type == STREAM_SCORES ? add_scores : add_counts, add_ids,
                                  add_piece};
        uint64_t parts = 0;
        for (; reader_next_part(decoder->reader, NULL); parts++) scan(decoder, &visitor);
        describe(&lines, header, &totals, parts);
    } while (reader_next_stream(decoder->reader));
    output_send(decoder->output, &lines);
    buffer_free(&lines);
}
