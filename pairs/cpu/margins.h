/* A segment's row and column sums, which must be written before any of its cells is counted. */
#ifndef COOC_PAIRS_CPU_MARGINS_H
#define COOC_PAIRS_CPU_MARGINS_H

#include "pairs/cpu/index.h"

/* What it holds for each thread while it works. */
size_t margins_thread_bytes(const struct window *window, uint32_t words);

/* Sets the sums of the pairs whose word lies in the segment, wherever their context lies. */
void margins_compute(struct sums *sums, const struct window *window, const struct index *index,
                     struct segment segment);

#endif
