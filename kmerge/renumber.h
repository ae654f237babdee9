/* For inputs whose vocabularies differ: gives every run the ids of the result.
 *
 * New ids change the order of the cells. So a run is taken a batch of frames at a time, and each
 * batch is sorted in memory and becomes a run of its own, in the spill. */
#ifndef COOC_KMERGE_RENUMBER_H
#define COOC_KMERGE_RENUMBER_H

#include "kmerge/inputs.h"

/* What it holds for each cell of a batch and for each column of the result. Each thread also has an
 * accumulator. */
enum {
    RENUMBER_CELL_BYTES = sizeof(uint32_t) + sizeof(uint64_t),
    RENUMBER_COLUMN_BYTES = 5 * sizeof(uint32_t),
};

/* Ranks the outline's words, and replaces the runs. */
void renumber_runs(struct merge_inputs *inputs);

#endif
