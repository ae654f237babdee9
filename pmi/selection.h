/* Which cells get a score in the result. None of this touches the sums. */
#ifndef COOC_PMI_SELECTION_H
#define COOC_PMI_SELECTION_H

#include "common/format/header.h"

/* A zeroed struct selects every cell. */
struct selection {
    bool *rows;         /* one for each row, to be given to free(); NULL for all rows */
    uint64_t too_small; /* the highest value left out, over the denominator */
    bool positive;
    size_t top; /* 0 for no limit */
};

/* Chooses the rows whose words are in `list`, read from `list_name`, and warns of the rest of it.
 * Returns how many rows that is. */
uint32_t select_rows(struct selection *selection, const struct words *rows,
                     const struct words *list, const char *list_name);

/* Closes up the cells of one row that score above 0, and returns how many they are. */
size_t keep_positive(uint32_t *columns, float *scores, size_t count);

/* The same for the `top` highest, at least one, and any that tie with the last of those. */
size_t keep_highest(size_t top, uint32_t *columns, float *scores, size_t count);

#endif
