#include "common/cli/aligned_rows.h"

#include "common/base/bytes.h"
#include "common/base/escape.h"
#include "common/base/memory.h"

#include <locale.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <wchar.h>

#define ELLIPSIS "…"
#define BOLD "\033[1m"
#define BOLD_RED "\033[1;31m"
#define PLAIN "\033[0m"

/* A cell that is wider than the widest sticks out, so that one odd cell does not pad every row. */
enum { GAP = 2, WIDEST_COLUMN = 1000, NARROWEST_CUT_COLUMN = 10 };

struct aligned_rows {
    struct output *terminal;
    const struct table_column *columns;
    size_t column_count, *widths;
    size_t screen_width;   /* to which the rows are cut; or 0 */
    const char *highlight; /* or NULL */
    bool is_at_heading;
    struct words cells;
    struct buffer line;
    locale_t utf8; /* for wcwidth(), whatever the user's locale is */
};

/* Takes the first character off the text, and returns its width. One that is too new for the C
 * library is taken to be narrow. */
static size_t take_character(struct word *text) {
    wchar_t character = 0;
    size_t size = utf8_length(text->text, text->size);
    mbrtowc(&character, text->text, size, &(mbstate_t){0});
    *text = (struct word){text->text + size, text->size - size};
    return (size_t)abs(wcwidth(character));
}

static size_t display_width(struct word text) {
    size_t width = 0;
    while (text.size) width += take_character(&text);
    return width;
}

static struct word first_columns(struct word text, size_t width) {
    struct word rest = text;
    for (size_t used = 0; rest.size;) {
        const char *end = rest.text;
        if ((used += take_character(&rest)) > width) return word_between(text.text, end);
    }
    return text;
}

/* A combining mark goes wherever the character before it goes. */
static struct word last_columns(struct word text, size_t width) {
    for (size_t excess = display_width(text); excess > width;) excess -= take_character(&text);
    for (struct word rest = text; rest.size && !take_character(&rest);) text = rest;
    return text;
}

static bool can_be_cut(enum column_kind kind) {
    return kind == PATH_COLUMN || kind == LEFT_CONTEXT_COLUMN || kind == RIGHT_CONTEXT_COLUMN;
}

/* A path counts double, since the context matters more. */
static void narrow_to_screen(struct aligned_rows *rows) {
    size_t total = GAP * (rows->column_count - 1);
    for (size_t i = 0; i < rows->column_count; i++) total += rows->widths[i];
    for (; total > rows->screen_width; total--) {
        size_t *widest = NULL, most = 0;
        for (size_t i = 0; i < rows->column_count; i++) {
            enum column_kind kind = rows->columns[i].kind;
            size_t weight = rows->widths[i] * (kind == PATH_COLUMN ? 2 : 1);
            if (!can_be_cut(kind) || rows->widths[i] <= NARROWEST_CUT_COLUMN || weight <= most)
                continue;
            widest = &rows->widths[i];
            most = weight;
        }
        if (!widest) return;
        --*widest;
    }
}

static void append(struct buffer *line, const char *text) {
    buffer_append(line, text, strlen(text));
}

/* Adds a cell after `spaces` spaces, and returns how many are owed after it. They are written only
 * once some text follows, so that none are left at a line's end. */
static size_t add_cell(struct aligned_rows *rows, size_t column, struct word cell, size_t spaces) {
    enum column_kind kind = rows->columns[column].kind;
    size_t width = rows->widths[column];
    bool is_cut = rows->screen_width && can_be_cut(kind) && display_width(cell) > width;
    bool has_ellipsis = is_cut && kind == PATH_COLUMN;
    if (is_cut)
        cell = (kind == RIGHT_CONTEXT_COLUMN ? first_columns : last_columns)(cell,
                                                                             width - has_ellipsis);
    size_t padding = width - min64(display_width(cell) + has_ellipsis, width);
    if (!cell.size) return spaces + padding + GAP;

    struct buffer *line = &rows->line;
    size_t before = kind == NUMBER_COLUMN || kind == LEFT_CONTEXT_COLUMN ? padding : 0;
    bool stands_out = kind == MATCH_COLUMN && rows->highlight && !rows->is_at_heading;
    memset(buffer_room(line, spaces + before), ' ', spaces + before);
    line->size += spaces + before;
    if (has_ellipsis) append(line, ELLIPSIS);
    if (stands_out) append(line, rows->highlight);
    buffer_append(line, cell.text, cell.size);
    if (stands_out) append(line, PLAIN);
    return padding - before + GAP;
}

static void lay_out(struct aligned_rows *rows) {
    locale_t before = uselocale(rows->utf8);
    for (uint32_t i = 0; i < rows->cells.count; i++) {
        size_t *width = &rows->widths[i % rows->column_count];
        size_t needed = display_width(words_at(&rows->cells, i));
        if (needed <= WIDEST_COLUMN) *width = max64(*width, needed);
    }
    if (rows->screen_width) narrow_to_screen(rows);
    for (uint32_t cell = 0; cell < rows->cells.count; rows->is_at_heading = false) {
        for (size_t column = 0, spaces = 0; column < rows->column_count; column++)
            spaces = add_cell(rows, column, words_at(&rows->cells, cell++), spaces);
        append(&rows->line, "\n");
        output_send(rows->terminal, &rows->line);
    }
    uselocale(before);
    words_free(&rows->cells);
}

static const char *choose_highlight(void) {
    const char *terminal = getenv("TERM"), *no_colour = getenv("NO_COLOR");
    if (terminal && strcmp(terminal, "dumb") == 0) return NULL;
    return no_colour && *no_colour ? BOLD : BOLD_RED;
}

struct aligned_rows *aligned_rows_open(struct output *terminal, const struct table_column *columns,
                                       struct table_options options) {
    struct aligned_rows *rows = allocate(1, sizeof *rows);
    *rows = (struct aligned_rows){terminal, columns, .highlight = choose_highlight(),
                                  .is_at_heading = !options.no_heading,
                                  .utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)};
    while (columns[rows->column_count].name) rows->column_count++;
    rows->widths = allocate_zeroed(rows->column_count, sizeof *rows->widths);
    struct winsize screen;
    if (options.fits_terminal && ioctl(output_descriptor(terminal), TIOCGWINSZ, &screen) == 0)
        rows->screen_width = screen.ws_col;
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
