/* Splits a row of CSV or TSV into cells. */
#ifndef COOC_PLAINTEXT_TABLE_ROW_H
#define COOC_PLAINTEXT_TABLE_ROW_H

#include "common/base/simd.h"
#include "common/text/line_ends.h"
#include "tools/plaintext/record.h"

#define NO_SEPARATOR '\n'

struct dialect {
    char separator;
    /* USUAL_QUOTES is for TSV only: a quote that does not enclose a whole cell is then text. */
    enum quoting quoting;
    bool is_padded; /* spaces round a cell are not part of it */
};

enum row_state {
    ROW_GOES_ON,
    ROW_ENDED,
    ROW_NEEDS_MORE,        /* a quote is still open at the end of the bytes */
    ROW_UNCLOSED_QUOTE,    /* a quote is still open at the end of the file */
    ROW_STRAY_QUOTE,       /* text follows a cell's closing quote */
    ROW_BACKSLASHED_QUOTE, /* either fault, where --quotes backslash would mend it */
};

/* The bytes end with a line end, and TEXT_PADDING more can be read. */
struct row {
    struct dialect dialect;
    const char *start, *end; /* of the row, and of all the bytes */
    bool is_last;            /* no more bytes will come */

    enum row_state state;
    const char *at; /* the next cell, the next row, or the cell with a bad quote */
};

/* Its text is borrowed, and is without the outer quotes. */
struct cell {
    struct word text;
    bool is_quoted;
};

static inline struct row row_open(struct dialect dialect, const char *start, const char *end,
                                  bool is_last) {
    const char *first = start + leading_bom_bytes(start, (size_t)(end - start));
    return (struct row){dialect, start, end, is_last, ROW_GOES_ON, first};
}

static inline const char *skip_padding(const struct row *row, const char *at) {
    while (row->dialect.is_padded && *at == ' ') at++;
    return at;
}

static inline const char *find_cell_end(const char *at, char separator) {
    for (;; at += sizeof(bytes8)) {
        bytes8 bytes = (bytes8)load64(at);
        uint64_t ends =
            (uint64_t)((bytes == (uint8_t)separator) | (bytes == '\n') | (bytes == '\r'));
        if (ends) return at + __builtin_ctzll(ends) / 8;
    }
}

/* Given a cell's opening quote, returns its closing quote. Returns NULL if the opening quote turns
 * out to be text, or if the row is incomplete or malformed, in which case it sets the row's
 * state. */
const char *row_close_quote(struct row *row, const char *quote);

/* False once the row has ended, in any way. Being inline, it reads short rows 11% faster. */
static inline bool row_next_cell(struct row *row, struct cell *cell) {
    if (row->state != ROW_GOES_ON) return false;
    const char *start = skip_padding(row, row->at), *end;
    bool opens_quote = *start == '"' && row->dialect.quoting != NO_QUOTES;
    const char *closing = opens_quote ? row_close_quote(row, start) : NULL;
    if (row->state != ROW_GOES_ON) return false;
    if (closing) {
        end = skip_padding(row, closing + 1);
        *cell = (struct cell){word_between(start + 1, closing), true};
    } else {
        end = find_cell_end(start, row->dialect.separator);
        struct word text = word_between(start, end);
        *cell = (struct cell){row->dialect.is_padded ? trimmed(text) : text, false};
    }
    row->state = is_line_end(*end) ? ROW_ENDED : ROW_GOES_ON;
    row->at = end + line_end_bytes(end);
    return true;
}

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
