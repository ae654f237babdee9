#include "tools/plaintext/table_row.h"

#include "common/base/simd.h"
#include "common/text/line_ends.h"

struct row row_open(struct dialect dialect, const char *start, const char *end, bool is_last) {
    const char *first = start + leading_bom_bytes(start, (size_t)(end - start));
    return (struct row){dialect, start, end, is_last, ROW_GOES_ON, first};
}

static const char *skip_padding(const struct row *row, const char *at) {
    while (row->dialect.is_padded && *at == ' ') at++;
    return at;
}

static const char *find_cell_end(const char *at, char separator) {
    for (;; at += sizeof(bytes8)) {
        bytes8 bytes = (bytes8)load64(at);
        uint64_t ends =
            (uint64_t)((bytes == (uint8_t)separator) | (bytes == '\n') | (bytes == '\r'));
        if (ends) return at + __builtin_ctzll(ends) / 8;
    }
}

/* Returns what follows the cell that opens with this quote; or NULL, having set the state. */
static const char *read_quoted(struct row *row, const char *quote, struct cell *cell) {
    size_t room = min64((size_t)(row->end - row->start), TEXT_MAX_RECORD);
    const char *at = quote + 1, *limit = row->start + room;
    while ((at = at < limit ? memchr(at, '"', (size_t)(limit - at)) : NULL) && at[1] == '"')
        at += 2;
    if (!at) {
        row->state = row->is_last || room == TEXT_MAX_RECORD ? ROW_UNCLOSED_QUOTE : ROW_NEEDS_MORE;
        return NULL;
    }
    *cell = (struct cell){word_between(quote + 1, at), true};
    at = skip_padding(row, at + 1);
    if (*at == row->dialect.separator || is_line_end(*at)) return at;
    row->state = ROW_STRAY_QUOTE;
    return NULL;
}

bool row_next_cell(struct row *row, struct cell *cell) {
    if (row->state != ROW_GOES_ON) return false;
    const char *start = skip_padding(row, row->at);
    const char *end = *start == '"' ? read_quoted(row, start, cell) : NULL;
    if (row->state == ROW_NEEDS_MORE ||
        (row->state != ROW_GOES_ON && !row->dialect.has_bare_quotes))
        return false;
    if (!end) {
        end = find_cell_end(start, row->dialect.separator);
        struct word text = word_between(start, end);
        *cell = (struct cell){row->dialect.is_padded ? trimmed(text) : text, false};
    }
    row->state = is_line_end(*end) ? ROW_ENDED : ROW_GOES_ON;
    row->at = end + line_end_bytes(end);
    return true;
}

struct word cell_text(struct cell cell, struct buffer *scratch) {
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
