#include "common/lists/columns.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/quote.h"
#include "common/lists/column_names.h"

#define NO_COLUMN SIZE_MAX

static struct word name_of(const struct layout *layout, size_t column) {
    return column < layout->heading.count ? words_at(&layout->heading, (uint32_t)column)
                                          : word_of("");
}

/* `slot` counts a row's words from 0. */
static size_t column_of_word(const struct layout *layout, size_t slot) {
    static const char *const names[MOST_WORD_COLUMNS] = {"word term token phrase source",
                                                         "context collocate", "", "target answer"};
    for (size_t column = 0; column < layout->heading.count; column++) {
        struct word name = name_of(layout, column);
        unsigned number;
        if (name_is_one_of(name, names[slot]) ||
            (name_is_numbered(name, "word term item w", &number) && number == slot + 1))
            return column;
    }
    return NO_COLUMN;
}

size_t named_word_columns(const struct layout *layout) {
    size_t slots = 0;
    while (slots < MOST_WORD_COLUMNS && column_of_word(layout, slots) != NO_COLUMN) slots++;
    return slots;
}

/* Whether a column only numbers or ranks the rows. */
static bool is_index(const struct layout *layout, size_t column) {
    struct word name = name_of(layout, column);
    bool is_nameless = column == 0 && layout->heading.count && !name.size;
    return (is_nameless && is_number_column(layout, column)) ||
           name_is_one_of(name, "id index rank no pairid unnamed0");
}

/* The words start after any columns of numbers, unless the words themselves are numbers. */
static size_t first_word_column(const struct layout *layout, size_t words) {
    size_t first = 0, width = min64(layout->width, SAMPLE_COLUMNS);
    while (first + words < width && is_index(layout, first)) first++;
    size_t past_numbers = first;
    while (past_numbers < width && layout->columns[past_numbers].numbers == layout->rows)
        past_numbers++;
    for (size_t column = past_numbers; column < past_numbers + words; column++)
        if (column >= width || is_number_column(layout, column)) return first;
    return past_numbers;
}

static bool is_chosen(const struct columns *columns, size_t column) {
    for (size_t i = 0; i < columns->count; i++)
        if (columns->places[i] == column) return true;
    return false;
}

/* How well a column suits, from the worst to the best. */
enum merit {
    UNSUITED,
    LAST_RESORT,
    FOLLOWS_WORDS,
    HOLDS_OTHER_NAME,
    IS_OTHER_NAME,
    HOLDS_BEST_NAME,
    IS_BEST_NAME
};

static enum merit merit_of(const struct layout *layout, const struct columns *columns,
                           size_t column, struct number_names names) {
    struct word name = name_of(layout, column);
    if (is_chosen(columns, column) || is_index(layout, column)) return UNSUITED;
    if (name_is_one_of(name, names.best)) return IS_BEST_NAME;
    if (!is_number_column(layout, column))
        return name_is_one_of(name, names.other) ? LAST_RESORT : UNSUITED;
    if (name_holds_one_of(name, names.best) && !name_holds_one_of(name, "sd std"))
        return HOLDS_BEST_NAME;
    if (name_is_one_of(name, names.other)) return IS_OTHER_NAME;
    if (name_holds_one_of(name, names.other) && !name_holds_one_of(name, "sd std"))
        return HOLDS_OTHER_NAME;
    return column > columns->places[0] ? FOLLOWS_WORDS : LAST_RESORT;
}

static void add_number_column(struct columns *columns, const struct layout *layout,
                              struct number_names names, const char *file) {
    size_t best = 0, rivals = 0;
    enum merit best_merit = UNSUITED;
    bool has_other_name = false;
    for (size_t column = 0; column < layout->width; column++) {
        enum merit merit = merit_of(layout, columns, column, names);
        rivals += merit == best_merit;
        has_other_name |= merit == IS_OTHER_NAME;
        if (merit > best_merit) best = column, best_merit = merit, rivals = 0;
    }
    if (best_merit == UNSUITED) return;
    columns->places[columns->count++] = best;
    columns->has_number = true;
    struct word name = name_of(layout, best);
    /* Beside "similarity", "mean rating" is the better column, but "mean frequency" is not. */
    rivals += best_merit == HOLDS_BEST_NAME && has_other_name;
    if (rivals && file)
        warning(file,
                "several columns hold numbers, and column %zu%s%.*s%s is taken; to take another, "
                "give it the heading '%.*s'",
                best + 1, name.size ? ", '" : "", QUOTED(name), name.size ? "'," : "",
                (int)strcspn(names.best, " "), names.best);
}

struct columns columns_choose(const struct layout *layout, size_t words, struct number_names names,
                              const char *name) {
    struct columns columns = {
        .count = words, .width = layout->heading.count, .separator = layout->dialect.separator};
    bool are_named = named_word_columns(layout) >= words;
    size_t first = first_word_column(layout, words);
    for (size_t slot = 0; slot < words; slot++)
        columns.places[slot] = are_named ? column_of_word(layout, slot) : first + slot;
    if (names.best) add_number_column(&columns, layout, names, name);
    return columns;
}

/* Under a heading, a row must be split as the heading is, and have no field beyond it. Where spaces
 * separate the fields, there is no telling which of them a short row lacks. */
static bool fits(const struct row *row, const struct columns *columns) {
    if (!columns->width) return true;
    if (row->separator == ' ') return columns->separator == ' ' && row->count == columns->width;
    for (size_t i = columns->width; i < row->count; i++)
        if (row->fields[i].size) return false;
    return true;
}

bool row_select(struct row *row, const struct columns *columns) {
    if (!fits(row, columns)) return true;
    struct word chosen[MOST_WORD_COLUMNS + 1];
    size_t count = 0;
    for (; count < columns->count && columns->places[count] < row->count; count++)
        chosen[count] = row->fields[columns->places[count]];
    if (count < columns->count - columns->has_number) return true;
    row->count = count;
    memcpy(row->fields, chosen, count * sizeof *chosen);
    return row_filled(row);
}
