/* Finds a table's heading, which is the first row that holds the names, and with it the separator.
 */
#ifndef COOC_PLAINTEXT_TABLE_HEADING_H
#define COOC_PLAINTEXT_TABLE_HEADING_H

#include "tools/plaintext/table_row.h"

enum { MAX_HEADING_LINE = 1000, SEPARATORS = 4 };

struct heading {
    struct dialect dialect;
    size_t cells;
    size_t columns[MAX_NAMES]; /* of each name that it holds */
    name_set names;
    const char *end; /* where the next row starts */
};

/* Set the first three fields and zero the rest. */
struct heading_search {
    const struct request *request;
    const char *file;
    bool is_tsv;

    uint64_t lines;            /* that were tried */
    size_t widest[SEPARATORS]; /* with each separator, the most filled cells since a blank line */

    /* The row that was most like a heading, for the message if none is one. */
    size_t best_rank;
    name_set best_names;
    struct buffer best_cells; /* for the caller to free */
};

enum heading_result { NOT_HEADING, IS_HEADING, HEADING_NEEDS_MORE };

/* Tries the next line, which starts at `at`. The other arguments are as for row_open(). */
enum heading_result heading_try(struct heading_search *search, const char *at, const char *end,
                                bool is_last, struct heading *heading);

#endif
