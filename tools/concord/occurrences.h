/* Finds a phrase among the words of an excerpt. */
#ifndef COOC_CONCORD_OCCURRENCES_H
#define COOC_CONCORD_OCCURRENCES_H

#include "tools/concord/excerpt.h"

/* Where a phrase starts. Words and documents are numbered from 0 within the excerpt. */
struct occurrence {
    size_t word, document, spelt_bytes;
};

/* A zeroed struct is empty. It owns the array, which is for free(). */
struct occurrences {
    struct occurrence *at;
    size_t count, capacity;
};

/* Replaces the list with the occurrences that start between two marks, in order. They may overlap.
 */
void find_occurrences(struct occurrences *found, const struct words *phrase,
                      const struct excerpt *excerpt, size_t first, size_t end);

#endif
