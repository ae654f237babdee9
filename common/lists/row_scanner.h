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

/* `lines` runs from the start of a line to the end of a loaded text block. The lines are numbered
 * on from `row.line`. */
void rows_start(struct row_scanner *rows, struct word lines, struct dialect dialect,
                const struct list_rules *rules);

/* What rows_next() does with any line. */
bool rows_next_slowly(struct row_scanner *rows);

/* Fills in `row`, which has a field that is not empty. Returns false after the last.
 *
 * If a literal line has one tab, or one space, between each two tokens and nothing else, its tokens
 * are its fields. Taking them as they are makes tally 1.5 times as fast. */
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
