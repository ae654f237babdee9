/* Subsampling. Whether a token stays depends on the seed, on which input it is in, and on how many
 * known tokens come before it there: so not on threads, blocks, line ends or encodings. */
#ifndef COOC_ENCODE_SUBSAMPLER_H
#define COOC_ENCODE_SUBSAMPLER_H

#include "common/text/vocabulary.h"

struct sampler;

/* A token that does not stay becomes a gap if `leaves_gaps`, and is otherwise removed. */
struct sampler *sampler_open(const struct vocabulary *vocabulary, double threshold, uint64_t seed,
                             bool leaves_gaps);

/* Where a stretch of ids stands in the input. */
struct position {
    uint64_t turn; /* counts all stretches from 0, in the order they were read */
    size_t source;
};

/* Thins a stretch in place and returns its new length. It waits until every earlier stretch has
 * been passed in too, so each must be, on whatever thread. */
size_t subsample(struct sampler *sampler, struct position position, uint32_t *ids, size_t count);

/* Returns how many tokens did not stay. */
uint64_t sampler_close(struct sampler *sampler);

#endif
