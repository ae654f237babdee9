/* Lays out a table for a terminal, with each column as wide as its widest cell appears there.
 * Rows are held and laid out a MiB at a time, so a column of a longer table may widen on the way.
 */
#ifndef COOC_CLI_ALIGNED_ROWS_H
#define COOC_CLI_ALIGNED_ROWS_H

#include "common/cli/table.h"

struct aligned_rows;

/* Borrows the terminal and the columns. */
struct aligned_rows *aligned_rows_open(struct output *terminal, const struct table_column *columns,
                                       struct table_options options);

/* Takes the next cell, which is UTF-8 without control characters. */
void aligned_rows_add(struct aligned_rows *rows, struct word cell);

/* Writes the rows that it still holds. */
void aligned_rows_close(struct aligned_rows *rows);

#endif
