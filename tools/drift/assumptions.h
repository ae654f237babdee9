/* Warns of the inputs on which drift's p-values are known to come out too low. */
#ifndef COOC_DRIFT_ASSUMPTIONS_H
#define COOC_DRIFT_ASSUMPTIONS_H

#include "tools/drift/study.h"

/* Call it after study_take_census(). */
void check_assumptions(const struct study *study, const struct reader *vectors);

#endif
