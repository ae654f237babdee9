/* Adds up runs, on all threads. */
#ifndef COOC_KMERGE_MERGE_H
#define COOC_KMERGE_MERGE_H

#include "common/format/writer.h"
#include "kmerge/gather.h"

#define SUBTRACT_CURE "subtract only saved counts that were added"

/* What a thread holds while it merges this many runs. */
size_t merge_thread_bytes(size_t fan_in);

/* Writes all but the end mark. Runs beyond the fan-in are first merged into the store. */
void merge_all(struct gathering *gathering, struct writer *writer);

#endif
