/* The job `cooc concord`, which runs concord on the text that `cooc count` would count. */
#ifndef COOC_COOC_CONCORD_JOB_H
#define COOC_COOC_CONCORD_JOB_H

#include "tools/cooc/reading.h"

/* The operands that follow the query. It is wrong usage if there is no query. */
struct paths operands_after_query(const struct request *request);

struct chain *plan_concord(const struct reading *reading);

#endif
