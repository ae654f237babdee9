#include "common/cli/aligned_rows.h"

#include "common/base/bytes.h"
#include "common/base/escape.h"
#include "common/base/memory.h"

#include <locale.h>
#include <stdlib.h>
#include <wchar.h>

enum { GAP = 2 };

/* A cell that is wider than this sticks out, so that one odd cell does not pad every row. */
enum { WIDEST_COLUMN = 1000 };

struct aligned_rows {
    struct output *terminal;
    const struct table_column *columns;
    size_t column_count, *widths;
    struct words cells;
    struct buffer line;
    locale_t utf8; /* for wcwidth(), whatever the user's locale is */
};

/* A character that is too new for the C library is taken to be narrow. */
static size_t display_width(struct word text) {
    size_t width = 0;
    for (size_t at = 0, size; at < text.size; at += size) {
        wchar_t character = 0;
        size = utf8_length(text.text + at, text.size - at);
        mbrtowc(&character, text.text + at, size, &(mbstate_t){0});
        width += (size_t)abs(wcwidth(character));
    }
    return width;
}

static void add_spaces(struct buffer *out, size_t count) {
    memset(buffer_room(out, count), ' ', count);
    out->size += count;
}

/* Spaces are written only once some text follows them, so that none are left at a line's end. */
static void write_row(struct aligned_rows *rows, uint32_t first_cell) {
    struct buffer *out = &rows->line;
    size_t spaces = 0;
    for (uint32_t i = 0; i < rows->column_count; i++) {
        struct word cell = words_at(&rows->cells, first_cell + i);
        size_t padding = rows->widths[i] - min64(display_width(cell), rows->widths[i]);
        size_t before = rows->columns[i].kind == NUMBER_COLUMN ? padding : 0;
        spaces += before;
        if (cell.size) {
            add_spaces(out, spaces);
            buffer_append(out, cell.text, cell.size);
            spaces = 0;
        }
        spaces += padding - before + GAP;
    }
    buffer_append(out, "\n", 1);
    output_send(rows->terminal, out);
}

static void lay_out(struct aligned_rows *rows) {
    locale_t before = uselocale(rows->utf8);
    for (uint32_t i = 0; i < rows->cells.count; i++) {
        size_t *width = &rows->widths[i % rows->column_count];
        size_t needed = display_width(words_at(&rows->cells, i));
        if (needed <= WIDEST_COLUMN) *width = max64(*width, needed);
    }
    for (uint32_t i = 0; i < rows->cells.count; i += (uint32_t)rows->column_count)
        write_row(rows, i);
    uselocale(before);
    words_free(&rows->cells);
}

struct aligned_rows *aligned_rows_open(struct output *terminal,
                                       const struct table_column *columns) {
    struct aligned_rows *rows = allocate_zeroed(1, sizeof *rows);
    rows->terminal = terminal;
    rows->columns = columns;
    while (columns[rows->column_count].name) rows->column_count++;
    rows->widths = allocate_zeroed(rows->column_count, sizeof *rows->widths);
    rows->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    return rows;
}

void aligned_rows_add(struct aligned_rows *rows, struct word cell) {
    words_add(&rows->cells, cell.text, cell.size);
    if (rows->cells.count % rows->column_count == 0 && words_bytes(&rows->cells) >= MIB)
        lay_out(rows);
}

void aligned_rows_close(struct aligned_rows *rows) {
    lay_out(rows);
    if (rows->utf8) freelocale(rows->utf8);
    buffer_free(&rows->line);
    free(rows->widths);
    free(rows);
}
