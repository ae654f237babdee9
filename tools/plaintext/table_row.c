#include "tools/plaintext/table_row.h"

static const char *next_quote(const char *at, const char *limit) {
    return at < limit ? memchr(at, '"', (size_t)(limit - at)) : NULL;
}

/* The cell's opening quote stops the loop. */
static bool is_backslashed(const char *quote) {
    const char *at = quote;
    while (at[-1] == '\\') at--;
    return (quote - at) % 2;
}

/* Finds the quote that closes the cell that this one opens. ROW_GOES_ON means that it did. */
static enum row_state close_quote(const struct row *row, const char *quote, enum quoting quoting,
                                  const char **closing) {
    size_t room = min64((size_t)(row->end - row->start), TEXT_MAX_RECORD);
    const char *at = quote + 1, *limit = row->start + room;
    if (quoting == BACKSLASHED_QUOTES)
        while ((at = next_quote(at, limit)) && is_backslashed(at)) at++;
    else
        while ((at = next_quote(at, limit)) && at[1] == '"') at += 2;
    if (!at) return row->is_last || room == TEXT_MAX_RECORD ? ROW_UNCLOSED_QUOTE : ROW_NEEDS_MORE;
    *closing = at;
    at = skip_padding(row, at + 1);
    return *at == row->dialect.separator || is_line_end(*at) ? ROW_GOES_ON : ROW_STRAY_QUOTE;
}

const char *row_close_quote(struct row *row, const char *quote) {
    const char *closing = NULL;
    row->state = close_quote(row, quote, row->dialect.quoting, &closing);
    if (row->state == ROW_GOES_ON) return closing;
    if (row->state == ROW_NEEDS_MORE) return NULL;
    enum row_state with_backslashes = close_quote(row, quote, BACKSLASHED_QUOTES, &closing);
    if (with_backslashes == ROW_GOES_ON)
        row->state = ROW_BACKSLASHED_QUOTE;
    else if (with_backslashes == ROW_NEEDS_MORE)
        row->state = ROW_NEEDS_MORE;
    else if (row->dialect.quoting == USUAL_QUOTES)
        row->state = ROW_GOES_ON;
    return NULL;
}

const char *quote_fault(enum row_state state) {
    if (state == ROW_BACKSLASHED_QUOTE)
        return "a cell has a backslash before a quote; add --quotes backslash if that escapes it, "
               "as Spark and R write, or else --quotes none";
    if (state == ROW_STRAY_QUOTE)
        return "a cell opens with a quote but does not end with one; add --quotes none if quotes "
               "are text, or wrap the whole cell in quotes and double those within it";
    return "a quote is never closed, or its record is over 256 MiB long; close it, or add --quotes "
           "none if quotes are text";
}

static struct word without_backslashes(struct word text, struct buffer *scratch) {
    char *start = buffer_room(scratch, text.size), *to = start;
    for (const char *at = text.text, *end = at + text.size; at < end; *to++ = *at++)
        at += *at == '\\' && at + 1 < end && (at[1] == '"' || at[1] == '\\');
    scratch->size += (size_t)(to - start);
    return word_between(start, to);
}

struct word cell_text(struct cell cell, enum quoting quoting, struct buffer *scratch) {
    /* Spark leaves backslashes alone outside quotes, while Python escapes quotes there too. */
    if (quoting == BACKSLASHED_QUOTES && cell.text.size &&
        (cell.is_quoted || memmem(cell.text.text, cell.text.size, "\\\"", 2)))
        return without_backslashes(cell.text, scratch);

    const char *quote = cell.is_quoted ? memchr(cell.text.text, '"', cell.text.size) : NULL;
    if (!quote) return cell.text;
    const char *at = cell.text.text, *end = at + cell.text.size;
    char *start = buffer_room(scratch, cell.text.size), *to = start;
    for (; quote; quote = memchr(at, '"', (size_t)(end - at))) {
        to = mempcpy(to, at, (size_t)(quote + 1 - at));
        at = quote + 2;
    }
    to = mempcpy(to, at, (size_t)(end - at));
    scratch->size += (size_t)(to - start);
    return word_between(start, to);
}

const char *next_line(const char *at, const char *end) {
    at = find_line_end(at, end);
    return at + line_end_bytes(at);
}
