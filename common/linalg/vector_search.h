/* Finds the words whose vectors have the highest cosines with sums of other words' vectors.
 *
 * All pairs are multiplied in floats, but only to rule most of them out. The rest are multiplied
 * again in doubles, so that the answers depend on neither the processor nor the threads. */
#ifndef COOC_LINALG_VECTOR_SEARCH_H
#define COOC_LINALG_VECTOR_SEARCH_H

#include "common/base/top_k.h"
#include "common/linalg/chosen_vectors.h"

/* Query q is the sum, over t below `terms`, of signs[t] times the unit vector of the word
 * rows[q * terms + t]. Those words are not among its answers. All is borrowed. */
struct vector_search {
    const struct frame_index *vectors;
    uint32_t candidates; /* answers come from this many first rows */
    size_t top;          /* above 0 */

    size_t count, terms;
    const uint32_t *rows;
    const int *signs;
    const struct chosen_vectors *chosen; /* holds those rows */

    /* Called for each query in order. `best` is sorted, and ranked by rank_of_cosine(). It is NULL
     * if the query, or one of its words, is a zero vector. */
    void (*answer)(void *context, size_t query, const struct top_k *best);
    void *context;
};

/* Reads the vectors once for as many queries as fit the budget. */
void vector_search(const struct vector_search *search, const struct resources *resources);

#endif
