/* A word's mean context vector in each sample that holds it, and on each side.
 *
 * The sample's overall mean is subtracted, so that a change of style or topic which affects all
 * words counts for none. A sample's weight is the square root of the number of the word's contexts
 * in it. That is a compromise between weighting samples equally and weighting tokens equally. */
#ifndef COOC_DRIFT_MEAN_CONTEXTS_H
#define COOC_DRIFT_MEAN_CONTEXTS_H

#include "tools/drift/context_sums.h"

/* It owns its arrays, and can be filled again and again. */
struct mean_contexts {
    size_t dimensions;
    size_t count, first_side_count; /* of samples; those of the first side come first */
    double *weights;
    double *means; /* a row of `dimensions` for each sample */

    double side_weights[SIDES];
    double *side_means[SIDES];
};

struct mean_contexts mean_contexts_open(const struct study *study);
void mean_contexts_close(struct mean_contexts *contexts);

/* `word` is in the present batch. */
void mean_contexts_fill(struct mean_contexts *contexts, const struct context_sums *sums,
                        uint32_t word);

#endif
