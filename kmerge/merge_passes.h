/* Adds up runs, on all threads. */
#ifndef COOC_KMERGE_MERGE_PASSES_H
#define COOC_KMERGE_MERGE_PASSES_H

#include "common/format/writer.h"
#include "kmerge/inputs.h"

/* Writes all but the end mark. Runs beyond the fan-in are first merged into the spill. */
void merge_all(struct merge_inputs *inputs, struct writer *writer);

#endif
