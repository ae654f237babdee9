/* How well vectors, or the rows of a matrix, do on a test set. */
#ifndef COOC_EVALUATE_SCORE_H
#define COOC_EVALUATE_SCORE_H

#include "common/matrix/frame_index.h"
#include "tools/evaluate/test_set.h"

struct score {
    const char *measure;
    double value; /* NaN if too little is covered */
    size_t covered;
};

/* Spearman's correlation between the ratings and the cosines. */
struct score score_pairs(const struct test_set *set, const struct frame_index *matrix,
                         const struct resources *resources);

/* How often d is nearest to b - a + c among the first `limit` words. It fills in the scores of the
 * sets that are of analogies, which share their passes over the vectors. */
void score_analogies(struct score *scores, const struct test_set *sets, size_t count,
                     const struct frame_index *vectors, uint32_t limit,
                     const struct resources *resources);

#endif
