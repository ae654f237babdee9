/* From the numbers of the input to the values of cells. */
#ifndef COOC_TALLY_VALUE_H
#define COOC_TALLY_VALUE_H

#include "common/base/words.h"

/* As a denominator: the value is the bits of a 32-bit score. */
#define AS_SCORE 0

enum verdict {
    VALUE_GOOD,
    VALUE_VANISHES, /* a count above 0 that rounds to 0 */
    VALUE_NOT_NUMBER,
    VALUE_NOT_FINITE,
    VALUE_NEGATIVE,
    VALUE_FRACTION, /* where the denominator is 1 */
    VALUE_TOO_LARGE,
};

/* These set *value to the number times the denominator, exactly rounded, with halves going up; or
 * to the nearest score. Text is decimal, as in 12, -.5 or 2.5e-3, and a separator follows it. */
enum verdict value_of_text(struct word text, uint64_t denominator, uint64_t *value);
enum verdict value_of_real(double real, uint64_t denominator, uint64_t *value);

/* For a verdict beyond VALUE_VANISHES: the fact and the cure, to follow "the value X". */
const char *verdict_text(enum verdict verdict, uint64_t denominator);

#endif
