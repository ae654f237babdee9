/* Finds the neighbours of a block of words among all the vectors.
 *
 * Cosines are first computed in floats, to rule out most words. Those of the rest are computed
 * again in doubles, so the answers do not depend on how the first step rounds. */
#ifndef COOC_NEAREST_BLOCK_SEARCH_H
#define COOC_NEAREST_BLOCK_SEARCH_H

#include "common/base/top_k.h"
#include "common/linalg/held_vectors.h"

enum { BLOCK_WORDS = 512 };

/* A word whose neighbours are wanted. Its vector is not zero. */
struct seeker {
    uint32_t row;
    struct top_k *best;
};

/* Offers one row as a neighbour, unless it is the word itself or a zero vector. */
void offer_neighbour(const struct held_vectors *vectors, struct seeker seeker, uint32_t row);

/* Offers every row that may be among the best, for up to BLOCK_WORDS words. `scratch` has
 * block_search_bytes(). */
void search_block(const struct held_vectors *vectors, const struct seeker *seekers, size_t count,
                  float *scratch);
size_t block_search_bytes(size_t dimensions);

#endif
