/* Tests the words, and writes the rows of those that shift most. */
#ifndef COOC_DRIFT_DRIFT_TABLE_H
#define COOC_DRIFT_DRIFT_TABLE_H

#include "common/cli/table.h"
#include "tools/drift/study.h"

extern const struct table_column drift_columns[];

/* The columns that can be sorted by, and their names with NULL at the end. */
enum order_column { BY_LOW, BY_EFFECT, BY_A, BY_B, BY_P, BY_Q };
extern const char *const order_names[];

/* `labels` are the words of the vectors. Returns how many of them were tested. */
uint32_t list_shifts(struct table *table, const struct study *study, const struct words *labels,
                     enum order_column order, size_t top);

#endif
