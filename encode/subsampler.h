/* Subsampling of frequent words. Whether a token stays depends only on the seed, on which input it
 * is in, and on how many known tokens precede it there. So threads, blocks, line ends and encodings
 * make no difference. */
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

/* Subsamples a job's stretches in place. `turn` counts the jobs from 0, in the order they were
 * read. It waits for every earlier job, so it must be called for each job, on any thread. */
void subsample(struct sampler *sampler, uint64_t turn, struct stretch *stretches, size_t count);

/* Returns how many tokens did not stay. */
uint64_t sampler_close(struct sampler *sampler);

#endif
