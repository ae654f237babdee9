/* Chooses matches at random as they come, by Algorithm R: each takes the place of an earlier one,
 * or is passed over. The choice depends only on the seed and on the number of matches. */
#ifndef COOC_CONCORD_SAMPLE_H
#define COOC_CONCORD_SAMPLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* It is ready once the first two fields are set and the rest is zeroed. */
struct sample {
    uint64_t size, seed;
    uint64_t *numbers; /* the number of the match in each slot; for free() */
    size_t capacity;
};

/* Takes every match's number in turn, from 0. Returns whether it is in the sample for now. */
bool sample_offer(struct sample *sample, uint64_t number);

/* Whether a match that was once in the sample still is. */
bool sample_still_has(const struct sample *sample, uint64_t number);

#endif
