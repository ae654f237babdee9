/* Turns the ids of one job's blocks into frames, after subsampling them or finding terms in them if
 * that is wanted. */
#ifndef COOC_ENCODE_PACKER_H
#define COOC_ENCODE_PACKER_H

#include "encode/encoder.h"

enum { JOB_BLOCKS = 8 }; /* a job of this many blocks is enough to keep a pipe busy */

/* The first jobs are short, so that a short text too is shared among the threads. */
static inline size_t blocks_in_job(const struct encoder *encoder, uint64_t job_number) {
    return min64(1 + job_number / encoder->threads / 2, JOB_BLOCKS);
}

/* Without subsampling or terms, each block is packed at once, while its ids are in the cache.
 * Otherwise the ids must stay where they are until packer_finish(), so each block needs its own
 * buffer. */
struct packer {
    const struct encoder *encoder;
    struct buffer *frames;
    size_t waiting;
    struct stretch stretches[JOB_BLOCKS];
};

struct packer packer_start(const struct encoder *encoder, struct buffer *frames, size_t blocks);
void packer_add(struct packer *packer, struct stretch block);
void packer_finish(struct packer *packer, const struct worker *worker);

#endif
