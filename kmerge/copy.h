/* A lone run is already the result, and its frames can be passed on without unpacking them. */
#ifndef COOC_KMERGE_COPY_H
#define COOC_KMERGE_COPY_H

#include "common/format/writer.h"
#include "kmerge/gather.h"

/* Whether there is one run, and it is cut into frames as the result must be. */
bool can_copy(const struct gathering *gathering);

/* Writes the sums and the cells. */
void copy_run(const struct gathering *gathering, struct writer *writer);

#endif
