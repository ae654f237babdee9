/* Each job's pipeline, with the settings that it has by default. */
#ifndef COOC_COOC_JOBS_H
#define COOC_COOC_JOBS_H

#include "tools/cooc/reading.h"

/* Returns the job's pipeline, which borrows from `reading`. */
struct chain *plan_job(const struct reading *reading);

/* Appends the stages of cooc vectors, from encode on. */
void add_vectors_of_text(struct chain *chain, const struct reading *reading);

#endif
