/* The method of subwords: it fits a vector to each n-gram, and adds those to the words' vectors.
 *
 * A word's unit vector is modelled as the sum of the vectors of its n n-grams, divided by sqrt(n).
 * They are fitted by one pass of ridge regression: each n-gram in turn is fitted to what the
 * earlier ones have left unexplained in its family, and frequent words count for more. Small
 * families go first. They are mostly stems, so an affix is fitted to how its words differ from
 * their relatives.
 */
#ifndef COOC_SUBWORDS_FIT_H
#define COOC_SUBWORDS_FIT_H

#include "tools/subwords/families.h"

/* The arrays are borrowed, and have an item, or a row, for each of the families' words. */
struct fit {
    const struct families *families;
    const double *frequencies; /* 0 for a word that is made from its spelling alone */
    const double *scales;      /* 1 over each vector's length; 0 for such a word */

    /* The rows from `first_moved` on are replaced by the results, which have any length. */
    float *vectors;
    size_t dimensions;
    uint32_t first_moved;
};

/* The most memory that fit_vectors() takes: shared, and for each thread. */
size_t fit_bytes(const struct families *families);
size_t fit_thread_bytes(const struct families *families);

void fit_vectors(const struct fit *fit, unsigned threads);

#endif
