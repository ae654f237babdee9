/* Goes through a block of lines, and splits each that is neither blank nor a comment. */
#ifndef COOC_LISTS_ROW_SCANNER_H
#define COOC_LISTS_ROW_SCANNER_H

#include "common/lexicon/token_scanner.h"
#include "common/lists/layout.h"

enum { BARE_FIELDS = 3 };

/* A zeroed struct is ready for rows_start(), and can be started again. It owns the row. */
struct row_scanner {
    struct row row;

    struct dialect dialect;
    struct word (*without_comment)(struct word line);
    struct scanner scanner;
    const char *line_start;
    struct word tokens[SCAN_BATCH];
    size_t next, count;
};

/* `lines` must start at the start of a line, and end at the end of a loaded text block. Line
 * numbers continue from `row.line`. */
void rows_start(struct row_scanner *rows, struct word lines, struct dialect dialect,
                const struct list_rules *rules);

/* The general case of rows_next(). */
bool rows_next_slowly(struct row_scanner *rows);

/* Fills in `row` with the next line that has a field, and returns false after the last.
 *
 * The inline code is a fast path for a literal line whose tokens are separated by single tabs or
 * single spaces. It takes the tokens as the fields, which makes tally 1.5 times as fast. */
static inline bool rows_next(struct row_scanner *rows) {
    if (rows->next < rows->count && rows->line_start[-1] == '\r' && rows->line_start[0] == '\n')
        rows->next++, rows->line_start++; /* the second byte of CRLF */
    const struct word *tokens = rows->tokens + rows->next;
    if (rows->next + BARE_FIELDS >= rows->count || !rows->dialect.is_literal || !tokens[0].size)
        return rows_next_slowly(rows);
    size_t count = !tokens[1].size ? 1 : !tokens[2].size ? 2 : BARE_FIELDS;
    size_t bytes = tokens[0].size + tokens[1].size + (count > 1 ? tokens[2].size : 0);
    struct word line = word_between(rows->line_start, tokens[count].text);
    bool has_tab = tokens[1].text[-1] == '\t';
    if (rows->without_comment) line = rows->without_comment(line);
    if (tokens[count].size || bytes + count - 1 != line.size ||
        (count == BARE_FIELDS && has_tab != (tokens[2].text[-1] == '\t')))
        return rows_next_slowly(rows);

    struct row *row = &rows->row;
    memcpy(row->fields, tokens, BARE_FIELDS * sizeof *tokens);
    row->count = count;
    row->text = line;
    row->line++;
    row->separator = has_tab ? '\t' : ' ';
    row->has_bare_tokens = true;
    rows->line_start = tokens[count].text + 1;
    rows->next += count + 1;
    return true;
}

#endif
