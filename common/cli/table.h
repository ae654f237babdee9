/* The one writer of tables. It writes tabs to a pipe or a file, aligned columns to a terminal, and
 * a spreadsheet's format under --csv. A table is filled one cell at a time, row by row:
 *
 *     static const struct table_column columns[] = {{"word", TEXT_COLUMN}, {"llr", NUMBER_COLUMN},
 * {0}};
 *
 *     struct table *table = table_open(cli_output(&cli), columns, options);
 *     table_cell(table, word);
 *     table_score(table, llr);
 *     table_close(table);
 *
 * One thread at a time may use a table. Unlike the rest of this folder, any file of a program may
 * include this header. */
#ifndef COOC_CLI_TABLE_H
#define COOC_CLI_TABLE_H

#include "common/base/word_list.h"
#include "common/os/output.h"

enum column_kind {
    TEXT_COLUMN,
    NUMBER_COLUMN,

    /* These are text too. On a terminal, the match stands out between its two contexts. */
    PATH_COLUMN,
    LEFT_CONTEXT_COLUMN,
    MATCH_COLUMN,
    RIGHT_CONTEXT_COLUMN,
};

struct table_column {
    const char *name;
    enum column_kind kind;
};

/* A zeroed struct has the defaults. */
struct table_options {
    bool csv;           /* see table_flags.h */
    bool no_heading;    /* except in CSV, which always has one */
    bool fits_terminal; /* paths and contexts are cut short, so that a row fits on a line */
};

struct table;

/* Takes over the output, and borrows the columns, which end with a zeroed one. Nothing is written
 * until many rows have come, so a program that fails before its first row prints no heading. */
struct table *table_open(struct output *output, const struct table_column *columns,
                         struct table_options options);

/* Each of these fills the next cell, and a row ends with its last column. The first takes text, or
 * a number that the caller has printed. NaN is written as NA. */
void table_cell(struct table *table, struct word text);
void table_integer(struct table *table, uint64_t value);
void table_decimal(struct table *table, double value, int decimals);
void table_score(struct table *table, double value);       /* two decimals */
void table_probability(struct table *table, double value); /* two significant digits */

/* Writes what is left, closes the output and frees the table. Returns the number of rows, without
 * the heading. */
uint64_t table_close(struct table *table);

#endif
