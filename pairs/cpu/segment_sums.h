/* A segment's row and column sums, which must be written before any of its cells is counted. */
#ifndef COOC_PAIRS_CPU_SEGMENT_SUMS_H
#define COOC_PAIRS_CPU_SEGMENT_SUMS_H

#include "pairs/cpu/word_positions.h"

/* What it holds for each thread while it works. */
size_t segment_sums_thread_bytes(const struct window *window, uint32_t words);

/* Computes the sums and the full sums of the segment's run. A pair belongs to the run if its word
 * is in the segment, even if its context is not. */
void segment_sums(struct sums *sums, const struct window *window,
                  const struct word_positions *index, struct segment segment);

#endif
