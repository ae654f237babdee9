/* Holds rows within a budget, and gives them back in the byte order of their keys. Rows with equal
 * keys keep their order. A row is stored once, and only its key is moved about. */
#ifndef COOC_CONCORD_ROW_SORTER_H
#define COOC_CONCORD_ROW_SORTER_H

#include "common/base/word_list.h"

struct row_sorter;

struct row_sorter *row_sorter_open(const char *temp_dir, size_t memory_bytes);

/* The key has no NUL. Only its first 990 bytes count. */
void row_sorter_add(struct row_sorter *sorter, struct word key, struct word row);

/* Calls `take` for each row in turn, and frees the sorter. */
void row_sorter_finish(struct row_sorter *sorter, void (*take)(void *context, struct word row),
                       void *context);

#endif
