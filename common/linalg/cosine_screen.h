/* The first step of a search for neighbours: cosines in floats rule most rows out. The caller ranks
 * the rest in doubles, so that the answers do not depend on how this step rounds. */
#ifndef COOC_LINALG_COSINE_SCREEN_H
#define COOC_LINALG_COSINE_SCREEN_H

#include "common/base/top_k.h"
#include "common/linalg/panel_product.h"

#include <math.h>

enum { MOST_SCREENED_ROWS = 256 };

/* All is borrowed. */
struct cosine_screen {
    size_t queries, dimensions;
    const float *panels; /* each query at length 1, in its query_column() */

    /* For each column of the panels, the least cosine that passes. It starts at -INFINITY, or at
     * INFINITY where there is no query. */
    float *thresholds;

    /* Is given each pair that passes, and returns the query's best rows so far. */
    const struct top_k *(*offer)(void *context, size_t query, uint32_t row);
    void *context;
};

/* Where a query's first value lies. The others follow it PANEL_WIDTH apart. */
static inline float *query_column(float *panels, size_t query, size_t dimensions) {
    return panels + (query - query % PANEL_WIDTH) * dimensions + query % PANEL_WIDTH;
}

/* Writes a vector at length 1, with its values `step` apart. A vector of zeros becomes NaN, whose
 * cosines never pass. */
static inline void put_unit(float *to, size_t step, const float *vector, size_t dimensions,
                            double length) {
    double scale = length > 0 ? 1 / length : NAN;
    for (size_t d = 0; d < dimensions; d++) to[d * step] = (float)(vector[d] * scale);
}

/* Compares every query with up to MOST_SCREENED_ROWS vectors of length 1, which lie end to end and
 * are numbered from `first_row`. */
void screen_rows(const struct cosine_screen *screen, const float *units, uint32_t first_row,
                 uint32_t rows);

#endif
