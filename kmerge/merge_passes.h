/* Adds up runs, on all threads. */
#ifndef COOC_KMERGE_MERGE_PASSES_H
#define COOC_KMERGE_MERGE_PASSES_H

#include "common/format/writer.h"
#include "kmerge/inputs.h"

/* Writes the result, apart from its end mark. If there are more runs than the plan's `fan_in`, some
 * are first merged into the spill. */
void merge_all(struct merge_inputs *inputs, struct writer *writer);

#endif
