/* Chooses each side's keywords, and writes their rows. */
#ifndef COOC_KEYWORDS_KEYWORD_TABLE_H
#define COOC_KEYWORDS_KEYWORD_TABLE_H

#include "common/cli/table.h"
#include "tools/keywords/keyness.h"

extern const struct table_column keyword_columns[];

/* The columns that can be sorted by, and their names with NULL at the end. */
enum order_column { BY_LLR, BY_LOG_RATIO, BY_A, BY_B, BY_P, BY_Q };
extern const char *const order_names[];

/* It borrows its arrays, which have an entry for each word. */
struct keywords {
    const struct words *words;
    const struct word_tally *tallies;
    const struct keyness *tests;
};

/* Writes the `top` words that lean to each side. */
void list_keywords(struct table *table, const struct keywords *keywords, enum order_column order,
                   size_t top);

#endif
