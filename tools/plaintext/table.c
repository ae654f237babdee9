#include "tools/plaintext/table.h"

#include "common/base/bytes.h"
#include "common/text/line_ends.h"
#include "tools/plaintext/table_columns.h"

/* Counting takes time, so it is done for the first fault alone. */
static uint64_t line_of(const struct table *table, const char *at, const struct extract *extract) {
    const char *start = table->pending.data;
    return extract->counts.malformed
               ? 0
               : table->lines + count_line_ends(start, (size_t)(at - start), 0) + 1;
}

/* Without its marks and its line end. */
static struct word row_bytes(const char *start, const char *end) {
    while (end > start && is_line_end(end[-1])) end--;
    return word_between(start + leading_bom_bytes(start, (size_t)(end - start)), end);
}

/* This and read_row() return where the next row starts, or `at` if more bytes are needed. */
static const char *try_heading(struct table *table, const char *at, const char *end, bool is_last) {
    enum heading_result result =
        table->search.request->has_no_heading
            ? columns_try(&table->search, at, end, is_last, &table->heading)
            : heading_try(&table->search, at, end, is_last, &table->heading);
    if (result != IS_HEADING) return result == NOT_HEADING ? next_line(at, end) : at;
    table->has_heading = true;
    if (table->heading.end == at) return at;
    struct word row = row_bytes(at, table->heading.end);
    buffer_append(&table->heading_row, row.text, row.size);
    return table->heading.end;
}

/* Where the row ends is not known, so the line after the one that holds `at` is taken to start
 * the next. */
static const char *refuse_quote(const struct table *table, const char *at, const char *end,
                                const char *cause, struct extract *extract) {
    extract_fault(extract, line_of(table, at, extract), "%s", cause);
    return next_line(at, end);
}

static void refuse_width(const struct table *table, struct word row, size_t cells,
                         struct extract *extract) {
    const struct heading *heading = &table->heading;
    const char *cure = "put quotes round a cell that holds the separator";
    if (heading->dialect.quoting != BACKSLASHED_QUOTES && memmem(row.text, row.size, "\\\"", 2))
        cure = "add --quotes backslash if a backslash escapes a quote";
    else if (heading->is_quoted && cells == heading->cells + 1 && row.text[0] == '"')
        cure = "if R wrote it, write it again with row.names = FALSE";
    extract_fault(
        extract, line_of(table, row.text, extract), "the row has %zu cells, but %s %zu; %s", cells,
        table->search.request->has_no_heading ? "most have" : "the heading", heading->cells, cure);
}

/* As where files were joined with cat. Under a heading of one cell it could be a text. */
static bool repeats_heading(const struct table *table, struct word row) {
    return table->heading.cells > 1 &&
           words_equal(row, (struct word){table->heading_row.data, table->heading_row.size});
}

/* What one pass over a row finds. */
struct split {
    size_t cells;
    bool is_empty;
    enum tsv_quotes quotes, habit; /* of this row, and of the file with this row */
    struct cell wanted[MAX_NAMES];
};

static void split_row(const struct table *table, struct row *row, struct split *split) {
    const struct heading *heading = &table->heading;
    unsigned names = table->search.request->name_count;
    bool doubts_quotes = row->dialect.quoting == USUAL_QUOTES && !heading->is_quoted;
    bool may_swallow_rows = false, is_empty = true;
    memset(split->wanted, 0, names * sizeof *split->wanted);
    split->quotes = QUOTES_WRAP;
    size_t cells = 0;
    for (struct cell cell; row_next_cell(row, &cell); cells++) {
        is_empty = is_empty && !is_filled(cell);
        for (unsigned i = 0; i < names; i++)
            if (heading->columns[i] == cells) split->wanted[i] = cell;
        if (!doubts_quotes) continue;
        note_habit(&split->habit, cell);
        if (cell.is_quoted && (heading->cells == 1 || memchr(cell.text.text, '\t', cell.text.size)))
            may_swallow_rows = true;

        /* Stop at the first cell too many, since stray quotes could lead on through the file. */
        if (cells == heading->cells && starts_with_whole_row(row->start, row->end, cells)) {
            split->quotes = QUOTES_ARE_TEXT;
            return;
        }
    }
    split->cells = cells;
    split->is_empty = is_empty;
    if (may_swallow_rows && row->state == ROW_ENDED)
        split->quotes =
            judge_tsv_quotes(row_bytes(row->start, row->at), cells, heading->cells, split->habit);
}

static void write_row(struct table *table, const struct split *split, size_t size,
                      struct extract *extract) {
    const struct request *request = table->search.request;
    struct word values[MAX_NAMES];
    table->scratch.size = 0;
    buffer_room(&table->scratch, size * request->name_count); /* so that none moves */
    for (unsigned i = 0; i < request->name_count; i++)
        values[i] = cell_text(split->wanted[i], table->heading.dialect.quoting, &table->scratch);
    extract_record(extract, request, values);
}

static const char *read_row(struct table *table, const char *at, const char *end, bool is_last,
                            struct extract *extract) {
    struct dialect dialect = table->heading.dialect;
    struct row row;
    struct split split;
    split.habit = table->habit;
    do {
        row = row_open(dialect, at, end, is_last);
        split_row(table, &row, &split);
        dialect.quoting = NO_QUOTES;
    } while (split.quotes == QUOTES_ARE_TEXT);
    if (row.state == ROW_NEEDS_MORE) return at;
    table->habit = split.habit;
    if (row.state != ROW_ENDED)
        return refuse_quote(table, row.at, end, quote_fault(row.state), extract);
    if (split.quotes == QUOTES_ARE_UNCLEAR)
        return refuse_quote(table, at, end,
                            "a quoted cell would take in a line that could be a row; add --quotes "
                            "double if it should, or --quotes none if quotes are text",
                            extract);

    struct word bytes = row_bytes(at, row.at);
    if ((size_t)(bytes.text + bytes.size - at) > TEXT_MAX_RECORD)
        extract_too_long(extract, line_of(table, at, extract));
    else if (split.is_empty || repeats_heading(table, bytes))
        return row.at;
    else if (split.cells > table->heading.cells)
        refuse_width(table, bytes, split.cells, extract);
    else
        write_row(table, &split, bytes.size, extract);
    return row.at;
}

static bool gives_up(const struct table *table) {
    return !table->has_heading && table->search.lines == MAX_HEADING_LINE;
}

struct table table_open(const struct request *request, bool is_tsv, const char *file) {
    if (request->has_no_heading) columns_check_names(request, file);
    return (struct table){.search = {request, file, .is_tsv = is_tsv}};
}

void table_parse(struct table *table, const struct text_block *block, struct extract *extract) {
    struct buffer *pending = &table->pending;
    buffer_append(pending, block->data, block->size);
    if (pending->size < table->retry_size && !block->last) return;
    const char *end = memset(buffer_room(pending, TEXT_PADDING), ' ', TEXT_PADDING);

    const char *at = end - pending->size;
    for (const char *last = NULL;
         !table->has_heading && at < end && at != last && !gives_up(table);)
        at = try_heading(table, last = at, end, block->last);
    if (!table->has_heading && (block->last || gives_up(table))) heading_refuse(&table->search);
    for (const char *last = NULL; table->has_heading && at < end && at != last;) {
        if (has_failed(extract, table->search.request)) return;
        at = read_row(table, last = at, end, block->last, extract);
    }
    extract->counts.seen = table->heading.names;

    table->lines += count_line_ends(pending->data, (size_t)(at - pending->data), 0);
    pending->size = (size_t)(end - at);
    memmove(pending->data, at, pending->size);
    table->retry_size = min64(2 * pending->size, TEXT_MAX_RECORD); /* so that the time is linear */
}

void table_free(struct table *table) {
    buffer_free(&table->search.best_cells);
    buffer_free(&table->heading_row);
    buffer_free(&table->pending);
    buffer_free(&table->scratch);
}
