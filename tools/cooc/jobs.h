/* Each job's pipeline, with the settings that it has by default. */
#ifndef COOC_COOC_JOBS_H
#define COOC_COOC_JOBS_H

#include "tools/cooc/reading.h"

/* The chain borrows from the reading. */
struct chain *plan_job(const struct reading *reading);

/* Adds the stages of cooc vectors that follow the reading. */
void add_vectors_of_text(struct chain *chain, const struct reading *reading);

#endif
