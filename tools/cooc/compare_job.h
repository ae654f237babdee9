/* cooc compare: each side's text goes to keywords, or to drift with vectors of both. */
#ifndef COOC_COOC_COMPARE_JOB_H
#define COOC_COOC_COMPARE_JOB_H

#include "tools/cooc/two_corpora.h"

/* Fills `corpora`, from which the chain borrows. */
struct chain *plan_comparison(const struct request *request, struct two_corpora *corpora);

#endif
