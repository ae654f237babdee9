/* Benjamini and Hochberg's q-values. Of all the tests whose q is at most some rate, no more than
 * that share is expected to be false discoveries. */
#ifndef COOC_COMPARE_FALSE_DISCOVERY_H
#define COOC_COMPARE_FALSE_DISCOVERY_H

#include <stddef.h>

/* It owns its arrays. */
struct q_values {
    double *p, *q; /* rising */
    size_t count;
};

/* Takes over the p-values of all the tests, in any order. */
struct q_values q_values_find(double *p, size_t count);
void q_values_free(struct q_values *values);

/* The q-value for `p`, which must be one of the p-values that were given. */
double q_value(const struct q_values *values, double p);

#endif
