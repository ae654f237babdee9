/* Finds a table's heading, which is the first row that holds the names, and so its separator. */
#ifndef COOC_PLAINTEXT_TABLE_HEADING_H
#define COOC_PLAINTEXT_TABLE_HEADING_H

#include "tools/plaintext/table_row.h"

enum { MAX_HEADING_LINE = 1000, SEPARATORS = 4 };

struct heading {
    struct dialect dialect;
    size_t cells;
    size_t columns[MAX_NAMES]; /* of each name that it holds */
    name_set names;
    bool is_quoted;  /* all of its names are, so its writer quotes cells */
    const char *end; /* where the next row starts */
};

/* Set the first three fields and zero the rest. */
struct heading_search {
    const struct request *request;
    const char *file;
    bool is_tsv;

    uint64_t lines; /* that were tried */

    /* With each separator, the most filled cells in any of those lines, and since a blank one. */
    size_t widest[SEPARATORS], widest_near[SEPARATORS];

    /* The row that was most like a heading, for the message if none is one. */
    size_t best_rank;
    name_set best_names;
    struct buffer best_cells; /* for the caller to free */

    /* The first line that no separator could split, if it may have been meant as the heading. */
    uint64_t fault_line;
    enum row_state fault;
};

static inline size_t separator_count(const struct heading_search *search) {
    return search->is_tsv ? 1 : SEPARATORS;
}

/* The dialect with separator number `i`. It is padded, so that both kinds of row can be read. */
struct dialect dialect_to_try(const struct heading_search *search, size_t i);

enum heading_result { NOT_HEADING, IS_HEADING, HEADING_NEEDS_MORE };

/* Tries the next line, which starts at `at`. The other arguments are as for row_open(). */
enum heading_result heading_try(struct heading_search *search, const char *at, const char *end,
                                bool is_last, struct heading *heading);

/* Call it when no line was the heading. It fails with the cause, unless the lines were blank. */
void heading_refuse(const struct heading_search *search);

#endif
