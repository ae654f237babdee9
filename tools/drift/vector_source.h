/* Vectors that were made from one side alone fit that side's chance pairs too, so its words seem to
 * have other contexts than the other side's. The p-values then do not hold. */
#ifndef COOC_DRIFT_VECTOR_SOURCE_H
#define COOC_DRIFT_VECTOR_SOURCE_H

#include "tools/drift/study.h"

/* Call it after the census. It can tell only if the vectors carry their words' frequencies. */
void warn_of_one_sided_vectors(const struct study *study, const struct reader *vectors);

#endif
