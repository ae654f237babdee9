/* Natural logarithms of many doubles at once, within 4 units in the last place, and with the same
 * bits on every processor. The logarithm of 1 is exactly 0. */
#ifndef COOC_BASE_LOGARITHM_H
#define COOC_BASE_LOGARITHM_H

#include <stddef.h>

/* Replaces each value with its logarithm. One that is not positive, normal and finite gives a
 * meaningless but finite result. */
void logarithms(double *values, size_t count);
void logarithms_portable(double *values, size_t count);

#endif
