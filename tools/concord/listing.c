#include "tools/concord/listing.h"

#include "tools/concord/row_sorter.h"
#include "tools/concord/sample.h"

#include <stdlib.h>

static const struct table_column line_columns[] = {
    {"file", PATH_COLUMN},  {"line", NUMBER_COLUMN},         {"left", LEFT_CONTEXT_COLUMN},
    {"word", MATCH_COLUMN}, {"right", RIGHT_CONTEXT_COLUMN}, {0},
};
static const struct table_column count_columns[] = {
    {"matches", NUMBER_COLUMN}, {"pairs", NUMBER_COLUMN}, {"documents", NUMBER_COLUMN}, {0}};

struct listing {
    const struct query *query;
    const struct listing_options *options;
    struct table *table;
    const char *path;
    uint64_t matches, pairs, documents;
    bool has_counted_document; /* the one in which the next matches may start */
    struct sample sample;
    struct row_sorter *sorter; /* NULL if rows are written as they come */
    struct buffer key, row, cell;
};

/* What a row has beside its text. In the sorter, the text follows it. */
struct row_head {
    const char *path;
    uint64_t line, number; /* of the match, from 0 */
    size_t left_bytes, word_bytes;
};

static void write_text(struct listing *listing, const char *start, const char *end) {
    table_cell(listing->table, as_one_line(&listing->cell, word_between(start, end)));
}

static void write_row(struct listing *listing, const struct row_head *head, struct word text) {
    const char *start = text.text + head->left_bytes, *end = start + head->word_bytes;
    write_text(listing, head->path, strchr(head->path, '\0'));
    table_integer(listing->table, head->line);
    write_text(listing, text.text, start);
    write_text(listing, start, end);
    write_text(listing, end, text.text + text.size);
}

static void write_held_row(void *context, struct word row) {
    struct listing *listing = context;
    struct row_head head;
    memcpy(&head, row.text, sizeof head);
    if (!listing->sample.size || sample_still_has(&listing->sample, head.number))
        write_row(listing, &head, word_between(row.text + sizeof head, row.text + row.size));
}

/* These take the start of a match among the spelt words. Each word of a key has a space before it.
 */
static void add_left_words(struct buffer *key, const char *at) {
    for (int i = 0; i < SORTING_WORDS && key->size < MAX_WORD_BYTES && *--at == ' '; i++) {
        const char *end = at;
        while (!is_separator(at[-1])) at--;
        buffer_append(key, " ", 1);
        buffer_append(key, at, (size_t)(end - at));
    }
}

static void add_right_words(struct buffer *key, const char *at, size_t phrase_words) {
    for (size_t i = 0; i < phrase_words; i++) at += token_at(at).size + 1;
    const char *start = --at;
    for (int i = 0; i < SORTING_WORDS && at - start < MAX_WORD_BYTES && *at == ' '; i++)
        at += token_at(at + 1).size + 1;
    buffer_append(key, start, (size_t)(at - start));
}

static void hold_row(struct listing *listing, const struct row_head *head, struct word text,
                     const char *spelt) {
    struct buffer *key = &listing->key, *row = &listing->row;
    key->size = row->size = 0;
    if (listing->options->sorting == BY_LEFT) add_left_words(key, spelt);
    if (listing->options->sorting == BY_RIGHT)
        add_right_words(key, spelt, listing->query->phrase.count);
    buffer_append(row, head, sizeof *head);
    buffer_append(row, text.text, text.size);
    row_sorter_add(listing->sorter, (struct word){key->size ? key->data : "", key->size},
                   (struct word){row->data, row->size});
}

static void list_matches(struct listing *listing, const struct matches *matches,
                         uint64_t first_line, const struct context *contexts,
                         struct locator *locator) {
    struct context_cutter cutter =
        context_cutter_start(locator, matches->excerpt, listing->query, listing->options->width);
    for (size_t i = 0; i < matches->list.count; i++) {
        uint64_t number = listing->matches + i;
        if (listing->sample.size && !sample_offer(&listing->sample, number)) continue;
        const struct occurrence *match = &matches->list.at[i];
        struct context context = contexts ? contexts[i] : cut_context(&cutter, match);
        struct row_head head = {listing->path, first_line + context.line_ends, number,
                                (size_t)(context.start - context.left),
                                (size_t)(context.end - context.start)};
        struct word text = word_between(context.left, context.right);
        if (listing->sorter)
            hold_row(listing, &head, text, matches->excerpt->spelt + match->spelt_bytes);
        else
            write_row(listing, &head, text);
    }
}

static void count_documents(struct listing *listing, const struct matches *matches) {
    const struct mark *marks = matches->excerpt->marks;
    size_t document = marks[matches->first].before[DOCUMENT_ENDS];
    for (size_t i = 0; i < matches->list.count; i++) {
        size_t next = matches->list.at[i].document;
        listing->documents += next != document || !listing->has_counted_document;
        listing->has_counted_document = true;
        document = next;
    }
    listing->has_counted_document &= document == marks[matches->end].before[DOCUMENT_ENDS];
}

struct listing *listing_open(struct output *output, const struct query *query,
                             const struct listing_options *options, struct resources memory) {
    struct listing *listing = allocate(1, sizeof *listing);
    *listing = (struct listing){
        query, options,
        table_open(output, options->only_counts ? count_columns : line_columns, options->table),
        .sample = {.size = options->sample_size, .seed = options->seed}};
    if (!options->only_counts && (options->sample_size || options->sorting != UNSORTED))
        listing->sorter = row_sorter_open(memory.temp_dir, memory.memory);
    return listing;
}

void listing_start_file(struct listing *listing, const char *path) {
    listing->path = path;
    listing->has_counted_document = false;
}

void listing_add(struct listing *listing, const struct matches *matches, uint64_t first_line,
                 const struct context *contexts, struct locator *locator) {
    if (listing->options->only_counts)
        count_documents(listing, matches);
    else
        list_matches(listing, matches, first_line, contexts, locator);
    listing->matches += matches->list.count;
    listing->pairs += matches->pairs;
}

static void write_counts(const struct listing *listing) {
    table_integer(listing->table, listing->matches);
    if (listing->query->near.count)
        table_integer(listing->table, listing->pairs);
    else
        table_cell(listing->table, word_of("NA"));
    table_integer(listing->table, listing->documents);
}

uint64_t listing_close(struct listing *listing) {
    uint64_t matches = listing->matches;
    if (listing->options->only_counts) write_counts(listing);
    if (listing->sorter) row_sorter_finish(listing->sorter, write_held_row, listing);
    table_close(listing->table);
    free(listing->sample.numbers);
    buffer_free(&listing->key);
    buffer_free(&listing->row);
    buffer_free(&listing->cell);
    free(listing);
    return matches;
}
