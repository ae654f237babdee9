/* Splits a row of CSV or TSV into cells. */
#ifndef COOC_PLAINTEXT_TABLE_ROW_H
#define COOC_PLAINTEXT_TABLE_ROW_H

#include "tools/plaintext/record.h"

#define NO_SEPARATOR '\n'

struct dialect {
    char separator;
    /* With USUAL_QUOTES, which only TSV keeps, a quote that wraps no cell is text. */
    enum quoting quoting;
    bool is_padded; /* spaces round a cell are not part of it */
};

enum row_state {
    ROW_GOES_ON,
    ROW_ENDED,
    ROW_NEEDS_MORE,        /* a quote is still open at the end of the bytes */
    ROW_UNCLOSED_QUOTE,    /* and stays so */
    ROW_STRAY_QUOTE,       /* text follows the one that would close a cell */
    ROW_BACKSLASHED_QUOTE, /* one of those two, in a cell that BACKSLASHED_QUOTES would read */
};

/* The bytes end with a line end, and TEXT_PADDING more can be read. */
struct row {
    struct dialect dialect;
    const char *start, *end; /* of the row, and of all the bytes */
    bool is_last;            /* no more bytes will come */

    enum row_state state;
    const char *at; /* the next cell; the next row; or, if a quote is at fault, its cell */
};

/* Its text is borrowed, and is without the outer quotes. */
struct cell {
    struct word text;
    bool is_quoted;
};

struct row row_open(struct dialect dialect, const char *start, const char *end, bool is_last);

/* False once the row has ended, in any way. */
bool row_next_cell(struct row *row, struct cell *cell);

/* What is wrong with a row whose quote is at fault, and the cure. */
const char *quote_fault(enum row_state state);

/* The cell's text. If it holds escaped quotes, a copy with plain ones is added to `scratch`. */
struct word cell_text(struct cell cell, enum quoting quoting, struct buffer *scratch);

static inline bool is_filled(struct cell cell) {
    return cell.is_quoted ? cell.text.size > 0 : trimmed(cell.text).size > 0;
}

/* The start of the line after the one that `at` lies in. */
const char *next_line(const char *at, const char *end);

#endif
