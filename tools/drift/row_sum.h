/* Adds rows of floats to a row of doubles, with the same bits on every processor. drift spends most
 * of its time here. */
#ifndef COOC_DRIFT_ROW_SUM_H
#define COOC_DRIFT_ROW_SUM_H

#include "tools/drift/context_vectors.h"

/* Adds up the rows of these ids in their order, and adds the result to `sum`. */
void add_context_rows(double *sum, const struct context_vectors *vectors, const uint32_t *ids,
                      size_t count);

#endif
