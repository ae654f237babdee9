#include "tools/compound/phrase_list.h"

#include "common/base/bytes.h"
#include "common/base/quote.h"
#include "common/lists/list.h"
#include "common/lists/numbers.h"

#include <stdlib.h>

/* Under a heading, the phrase is in the columns that are named as words, or else in those that come
 * before the first column of numbers. */
static struct columns choose_columns(const struct layout *layout) {
    size_t words = named_word_columns(layout), first = 0;
    if (words < 2) {
        while (is_number_column(layout, first)) first++;
        for (words = 0; first + words < layout->width && !is_number_column(layout, first + words);)
            words++;
    }
    bool has_choice = layout->heading.count && words && words <= MOST_WORD_COLUMNS;
    return has_choice ? columns_choose(layout, words, COUNT_NAMES, NULL) : (struct columns){0};
}

static void add_phrase(struct phrase_list *phrases, const struct list *list,
                       const struct row *row) {
    uint32_t size = 0;
    size_t bytes = 0;
    for (size_t i = 0; i < row->count; i++)
        for (struct word rest = row->fields[i], token; (token = take_token(&rest)).size;) {
            words_add(&phrases->tokens, token.text, token.size);
            bytes += token.size + (size++ > 0);
        }
    if (size < 2 || bytes > MAX_WORD_BYTES)
        FAIL_AT_ROW(list, "'%.*s' %s; write a phrase a line, with spaces between its words",
                    QUOTED(row->text), size < 2 ? "is one word" : "is over 999 bytes long");
    phrases->sizes =
        grow(phrases->sizes, &phrases->capacity, phrases->count + 1, sizeof *phrases->sizes);
    phrases->sizes[phrases->count++] = size;
}

struct phrase_list phrase_list_read(const char *path) {
    struct list *list = list_open(path, (struct list_rules){.words = 2,
                                                            .takes_number = true,
                                                            .takes_phrases = true,
                                                            .is_written_by_cooc = true});
    list->columns = choose_columns(&list->layout);
    struct phrase_list phrases = {0};

    /* NA in place of a score would pass for a word, but it makes a row as wide as those with one.
     */
    size_t narrowest_scored = SIZE_MAX, widest_unscored = 0;
    uint64_t widest_line = 0;
    for (struct row *row; (row = list_next(list));) {
        row_drop_empty(row);
        bool has_cells = row->separator != ' ' || list->layout.dialect.quotes_words;
        size_t width = has_cells ? row->count : 1;
        if (width > 1 && looks_like_number(row->fields[width - 1])) {
            narrowest_scored = min64(narrowest_scored, width);
            row->count--;
        } else if (width > widest_unscored) {
            widest_unscored = width;
            widest_line = row->line;
        }
        add_phrase(&phrases, list, row);
    }
    if (widest_unscored >= narrowest_scored)
        warning(list->name,
                "line %" PRIu64 ": the last field is not a number, as it is on other lines, and so "
                "is taken as a word of the phrase; if it stands for a score, remove it",
                widest_line);
    list_close(list);
    return phrases;
}

void phrase_list_free(struct phrase_list *list) {
    words_free(&list->tokens);
    free(list->sizes);
}
