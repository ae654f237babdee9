/* Subsampling. Whether a token stays depends on the seed, on which input it is in, and on how many
 * known tokens come before it there: so not on threads, blocks, line ends or encodings. */
#ifndef COOC_ENCODE_SUBSAMPLER_H
#define COOC_ENCODE_SUBSAMPLER_H

#include "common/lists/vocabulary.h"

struct sampler;

/* A token that does not stay becomes a gap if `leaves_gaps`, and is otherwise removed. */
struct sampler *sampler_open(const struct vocabulary *vocabulary, double threshold, uint64_t spared,
                             uint64_t seed, bool leaves_gaps);

/* Ids that follow each other in one input. */
struct stretch {
    size_t source;
    uint32_t *ids;
    size_t count;
    uint64_t draws; /* the module's own */
};

/* Thins a job's stretches in place. `turn` counts the jobs from 0, in the order they were read. It
 * waits until every earlier job has been passed in too, so each must be, on whatever thread. */
void subsample(struct sampler *sampler, uint64_t turn, struct stretch *stretches, size_t count);

/* Returns how many tokens did not stay. */
uint64_t sampler_close(struct sampler *sampler);

#endif
