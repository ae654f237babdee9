/* How drift shares out its -S. */
#ifndef COOC_DRIFT_MEMORY_PLAN_H
#define COOC_DRIFT_MEMORY_PLAN_H

#include "tools/drift/study.h"

/* Sets the study's threads and shares of memory, and returns the budget of its held text. Fails if
 * -S is too small for these vectors and at most `samples` samples. */
struct budget plan_memory(struct study *study, const struct resources *resources, size_t samples);

#endif
