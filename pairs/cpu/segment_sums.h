/* A segment's row and column sums, which must be written before any of its cells is counted. */
#ifndef COOC_PAIRS_CPU_SEGMENT_SUMS_H
#define COOC_PAIRS_CPU_SEGMENT_SUMS_H

#include "pairs/cpu/word_positions.h"

/* What it holds for each thread while it works. */
size_t segment_sums_thread_bytes(const struct window *window, uint32_t words);

/* Sets the sums and the full sums of the pairs whose word lies in the segment, wherever their
 * context lies. */
void segment_sums(struct sums *sums, const struct window *window,
                  const struct word_positions *index, struct segment segment);

#endif
