#include "common/lists/term_list.h"

#include "common/base/quote.h"
#include "common/lists/column_names.h"

#define NO_COLUMN UINT32_MAX
#define SPELLING_NAMES "spelling spellings alias aliases synonym synonyms variant pattern tokens"
#define LABEL_NAMES "label name term character entity concept canonical gene symbol"

static bool is_heading(const struct row *row) {
    bool has_label = false, has_spelling = false;
    for (size_t i = 0; i < row->count; i++) {
        has_label |= name_is_one_of(row->fields[i], LABEL_NAMES);
        has_spelling |= name_is_one_of(row->fields[i], SPELLING_NAMES);
    }
    return row->separator != ' ' && has_label && has_spelling;
}

/* Returns the first column, apart from `taken`, that has one of the names; or else NO_COLUMN. */
static uint32_t column_named(const struct words *heading, const char *names, uint32_t taken) {
    for (uint32_t column = 0; column < heading->count; column++)
        if (column != taken && name_is_one_of(words_at(heading, column), names)) return column;
    return NO_COLUMN;
}

static void choose_columns(struct list *list) {
    const struct words *heading = &list->layout.heading;
    struct columns *columns = &list->columns;
    *columns = columns_choose(&list->layout, 1, (struct number_names){0}, NULL);
    uint32_t spelling = column_named(heading, SPELLING_NAMES, NO_COLUMN);
    if (spelling == NO_COLUMN) spelling = (uint32_t)columns->places[0];
    uint32_t label = column_named(heading, "label", spelling);
    if (label == NO_COLUMN) label = column_named(heading, LABEL_NAMES, spelling);
    columns->count = label == NO_COLUMN ? 1 : 2;
    columns->places[0] = label;
    columns->places[columns->count - 1] = spelling;

    for (uint32_t column = 0; label == NO_COLUMN && column < heading->count; column++) {
        if (column == spelling || is_number_column(&list->layout, column)) continue;
        warning(list->name,
                "only its column '%.*s' is read; to have two read, head them label and spelling",
                QUOTED(words_at(heading, spelling)));
        break;
    }
}

struct list *terms_open(const char *path) {
    struct list *list = list_open(path, (struct list_rules){.words = 1,
                                                            .takes_phrases = true,
                                                            .is_written_by_cooc = true,
                                                            .is_heading = is_heading});
    if (list->layout.heading.count) choose_columns(list);
    return list;
}

static void join_label(struct buffer *label, struct word text) {
    label->size = 0;
    for (struct word token; (token = take_token(&text)).size;) {
        if (label->size) buffer_append(label, "_", 1);
        buffer_append(label, token.text, token.size);
    }
}

bool terms_next(struct list *list, struct term_entry *entry) {
    struct row *row = list_next(list);
    if (!row) {
        buffer_free(&entry->label);
        return false;
    }
    bool has_cells = row->separator != ' ' || list->layout.dialect.quotes_words;
    row_drop_empty(row);
    if (has_cells && row->count > 2)
        FAIL_AT_ROW(list,
                    "there is a third field, '%.*s'; write a label, a tab and one spelling, and "
                    "repeat the label on a line for each of the others",
                    QUOTED(row->fields[2]));
    entry->line = row->line;
    entry->spelling = has_cells ? row->fields[row->count - 1] : trim_spaces(row->text);
    join_label(&entry->label, has_cells ? row->fields[0] : entry->spelling);
    if (entry->label.size > MAX_WORD_BYTES)
        FAIL_AT_ROW(list,
                    "the label '%.*s...' is over %d bytes long; put a short one and a tab first",
                    QUOTED(((struct word){entry->label.data, entry->label.size})), MAX_WORD_BYTES);
    return true;
}
