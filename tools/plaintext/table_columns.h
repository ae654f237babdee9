/* Finds the separator and the width of a table that has no heading, from its first rows. */
#ifndef COOC_PLAINTEXT_TABLE_COLUMNS_H
#define COOC_PLAINTEXT_TABLE_COLUMNS_H

#include "tools/plaintext/table_heading.h"

/* Fails, naming `file`, unless each requested name is a column number. */
void columns_check_names(const struct request *request, const char *file);

/* Like heading_try(), but it gives an imaginary heading of no bytes, so the first row is data. */
enum heading_result columns_try(const struct heading_search *search, const char *at,
                                const char *end, bool is_last, struct heading *heading);

#endif
