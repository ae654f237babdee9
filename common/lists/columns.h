/* Chooses the columns of a table that hold its words and their number, by their names and by what
 * they hold. So the columns may come in any order, and with others beside them. */
#ifndef COOC_LISTS_COLUMNS_H
#define COOC_LISTS_COLUMNS_H

#include "common/lists/layout.h"

enum { MOST_WORD_COLUMNS = 4 };

/* In a zeroed struct, no columns are chosen. */
struct columns {
    size_t count;
    size_t places[MOST_WORD_COLUMNS + 1]; /* the words, and then the number if there is one */
    size_t width;                         /* of the heading; 0 if there is none */
    char separator;
    bool has_number;
};

/* Names for a column of numbers. Of the two sets, the first is preferred. */
struct number_names {
    const char *best, *other;
};
#define COUNT_NAMES ((struct number_names){"count freq", "score value weight"})

/* How many columns the heading names as the first word, the second word, and so on. */
size_t named_word_columns(const struct layout *layout);

/* Chooses `words` columns of words, and a column of numbers unless `names` is zeroed. If several
 * could be the column of numbers, it takes the first, with a warning about the file `name` unless
 * that is NULL. */
struct columns columns_choose(const struct layout *layout, size_t words, struct number_names names,
                              const char *name);

/* Leaves the row with only the chosen fields, in their order. A row that does not fit the table is
 * left as it is. Returns false if the chosen fields are all empty, as in a numbered blank row. */
bool row_select(struct row *row, const struct columns *columns);

#endif
