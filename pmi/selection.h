/* Which cells get a score in the result. None of this touches the sums. */
#ifndef COOC_PMI_SELECTION_H
#define COOC_PMI_SELECTION_H

#include "common/format/header.h"

/* A zeroed struct selects every cell. */
struct selection {
    bool *rows;         /* one for each row, to be given to free(); NULL for all rows */
    uint64_t too_small; /* cells with this stored value or less are left out */
    bool positive;
    size_t top; /* 0 for no limit */
};

/* Selects the rows whose words are in `list`, and returns how many they are. It warns of listed
 * words that have no row; `list_name` is the list's file. */
uint32_t select_rows(struct selection *selection, const struct words *rows,
                     const struct words *list, const char *list_name);

/* Removes the cells of one row that score 0 or less, and returns how many stay. */
size_t keep_positive(uint32_t *columns, float *scores, size_t count);

/* The same, but it keeps the `top` (> 0) highest cells, and any that tie with the last of those. */
size_t keep_highest(size_t top, uint32_t *columns, float *scores, size_t count);

#endif
