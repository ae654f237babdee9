/* Finds a table's heading, which is the first row that holds all the requested names. The separator
 * that splits it so is the table's separator. */
#ifndef COOC_PLAINTEXT_TABLE_HEADING_H
#define COOC_PLAINTEXT_TABLE_HEADING_H

#include "tools/plaintext/table_row.h"

enum { MAX_HEADING_LINE = 1000, SEPARATORS = 4 };

struct heading {
    struct dialect dialect;
    size_t cells;
    size_t columns[MAX_NAMES]; /* the column of each name in `names` */
    name_set names;
    bool is_quoted;  /* all its cells are quoted, so the file uses quoting */
    const char *end; /* where the next row starts */
};

/* Set the first three fields and zero the rest. */
struct heading_search {
    const struct request *request;
    const char *file;
    bool is_tsv;

    uint64_t lines; /* that were tried */

    /* For each separator, the most non-empty cells in any line that was tried, and in any since the
     * last blank line. They decide whether to warn that data may have been skipped. */
    size_t widest[SEPARATORS], widest_near[SEPARATORS];

    /* The row that was most like a heading, for the message if none is one. */
    size_t best_rank;
    name_set best_names;
    struct buffer best_cells; /* for the caller to free */

    /* The first line that every separator found malformed. It is reported if no heading is
     * found. */
    uint64_t fault_line;
    enum row_state fault;
};

static inline size_t separator_count(const struct heading_search *search) {
    return search->is_tsv ? 1 : SEPARATORS;
}

/* The dialect with separator number `i`. It has `is_padded` set, so it reads rows with or without
 * spaces round their cells. */
struct dialect dialect_to_try(const struct heading_search *search, size_t i);

enum heading_result { NOT_HEADING, IS_HEADING, HEADING_NEEDS_MORE };

/* Tries the next line, which starts at `at`. The other arguments are as for row_open(). */
enum heading_result heading_try(struct heading_search *search, const char *at, const char *end,
                                bool is_last, struct heading *heading);

/* Call it when no line was the heading. It fails with the cause, unless the lines were blank. */
void heading_refuse(const struct heading_search *search);

#endif
