/* Each job's pipeline, with the settings that it has by default. */
#ifndef COOC_COOC_JOBS_H
#define COOC_COOC_JOBS_H

#include "tools/cooc/reading.h"

/* The chain borrows from the reading. */
struct chain *plan_job(const struct reading *reading);

#endif
