/* Lists the best collocates of some words, with the scores that corpus linguists use. */
#ifndef COOC_COLLOCATES_COLLOCATIONS_H
#define COOC_COLLOCATES_COLLOCATIONS_H

#include "common/cli/table.h"
#include "common/matrix/row_cursor.h"
#include "tools/collocates/filter.h"
#include "tools/collocates/margins.h"

/* The table's columns of numbers, in the order of column_names, which ends with NULL. */
enum column { COUNT, FREQUENCY, MI, TSCORE, LLR, LOGDICE, COLUMNS };
extern const char *const column_names[];

static inline bool needs_frequencies(enum column column) {
    return column == FREQUENCY || column == LOGDICE;
}

struct listing {
    enum column order;
    size_t top; /* above 0 */
    double min_count;
    struct filter filter;
};

extern const struct table_column collocation_table[];

/* Fills a table that has the columns above, with the collocates of each of `rows`. */
void list_collocates(const struct frame_index *cells, const struct margins *margins,
                     const uint32_t *rows, size_t row_count, const struct listing *listing,
                     struct table *table);

#endif
