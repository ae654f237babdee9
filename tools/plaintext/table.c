#include "tools/plaintext/table.h"

#include "common/base/bytes.h"
#include "common/text/line_ends.h"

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

/* These return where the next row starts, which is `at` if this one is not yet whole. */

static const char *try_heading(struct table *table, const char *at, const char *end, bool is_last) {
    enum heading_result result = heading_try(&table->search, at, end, is_last, &table->heading);
    if (result != IS_HEADING) return result == NOT_HEADING ? next_line(at, end) : at;
    struct word row = row_bytes(at, table->heading.end);
    buffer_append(&table->heading_row, row.text, row.size);
    table->has_heading = true;
    return table->heading.end;
}

/* Where the row ends is not known, so the next line is taken to start one. */
static const char *refuse_quote(const struct table *table, const struct row *row,
                                struct extract *extract) {
    uint64_t line = line_of(table, row->at, extract);
    if (row->state == ROW_STRAY_QUOTE)
        extract_fault(extract, line,
                      "a cell opens with a quote but does not end with one; wrap the whole cell in "
                      "quotes, and double those within it");
    else
        extract_fault(extract, line,
                      "a quote is never closed, or its record is over %zu MiB long; close it",
                      TEXT_MAX_RECORD / MIB);
    return next_line(row->at, row->end);
}

/* As where files were joined with cat. Under a heading of one cell it could be a text. */
static bool repeats_heading(const struct table *table, struct word row) {
    return table->heading.cells > 1 &&
           words_equal(row, (struct word){table->heading_row.data, table->heading_row.size});
}

static const char *read_row(struct table *table, const char *at, const char *end, bool is_last,
                            struct extract *extract) {
    const struct request *request = table->search.request;
    const struct heading *heading = &table->heading;
    struct cell wanted[MAX_NAMES];
    memset(wanted, 0, request->name_count * sizeof *wanted);
    struct row row = row_open(heading->dialect, at, end, is_last);
    size_t cells = 0;
    bool is_empty = true;
    for (struct cell cell; row_next_cell(&row, &cell); cells++) {
        is_empty = is_empty && !is_filled(cell);
        for (unsigned i = 0; i < request->name_count; i++)
            if (heading->columns[i] == cells) wanted[i] = cell;
    }
    if (row.state == ROW_NEEDS_MORE) return at;
    if (row.state != ROW_ENDED) return refuse_quote(table, &row, extract);

    struct word bytes = row_bytes(at, row.at);
    if ((size_t)(bytes.text + bytes.size - at) > TEXT_MAX_RECORD) {
        extract_too_long(extract, line_of(table, at, extract));
    } else if (is_empty || repeats_heading(table, bytes)) {
        return row.at;
    } else if (cells > heading->cells) {
        extract_fault(extract, line_of(table, at, extract),
                      "the row has %zu cells, but the heading %zu; put quotes round a cell that "
                      "holds the separator",
                      cells, heading->cells);
    } else {
        struct word values[MAX_NAMES];
        table->scratch.size = 0;
        buffer_room(&table->scratch, bytes.size * request->name_count); /* so that none moves */
        for (unsigned i = 0; i < request->name_count; i++)
            values[i] = cell_text(wanted[i], &table->scratch);
        extract_record(extract, request, values);
    }
    return row.at;
}

static bool gives_up(const struct table *table) {
    return !table->has_heading && table->search.lines == MAX_HEADING_LINE;
}

static void report_no_heading(const struct table *table) {
    const struct heading_search *search = &table->search;
    if (!search->best_rank && !gives_up(table)) return; /* the file is blank */
    fail_no_field(search->file, search->request, search->best_names, &search->best_cells);
}

void table_parse(struct table *table, const struct text_block *block, struct extract *extract) {
    struct buffer *pending = &table->pending;
    buffer_append(pending, block->data, block->size);
    if (pending->size < table->retry_size && !block->last) return;
    const char *end = memset(buffer_room(pending, TEXT_PADDING), ' ', TEXT_PADDING);

    const char *at = end - pending->size;
    for (const char *last = NULL; at < end && at != last && !gives_up(table);) {
        if (has_failed(extract, table->search.request)) return;
        last = at;
        at = table->has_heading ? read_row(table, at, end, block->last, extract)
                                : try_heading(table, at, end, block->last);
    }
    if (!table->has_heading && (block->last || gives_up(table))) report_no_heading(table);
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
