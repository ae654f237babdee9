/* From the numbers of the input to the values of cells. */
#ifndef COOC_TALLY_CELL_VALUE_H
#define COOC_TALLY_CELL_VALUE_H

#include "common/base/word_list.h"

/* As a denominator: the value is the bits of a 32-bit score. */
#define AS_SCORE 0

enum value_status {
    VALUE_GOOD,
    VALUE_ROUNDS_TO_0, /* a count above 0 that rounds to 0 */
    VALUE_NOT_NUMBER,
    VALUE_NOT_FINITE,
    VALUE_NEGATIVE,
    VALUE_FRACTION, /* where the denominator is 1 */
    VALUE_TOO_LARGE,
    VALUE_MAY_BE_THOUSANDS,
};

/* These set *value to the number times the denominator, exactly rounded, with halves going up; or
 * to the nearest score. Text is decimal, as in 12, -.5 or 2.5e-3, and a separator follows it. */
enum value_status value_of_text(struct word text, uint64_t denominator, uint64_t *value);
enum value_status value_of_real(double real, uint64_t denominator, uint64_t *value);

/* Whether a number such as 3.000 would be thousands in the countries whose CSV has semicolons. */
bool may_be_thousands(struct word text);

/* For a status beyond VALUE_ROUNDS_TO_0: the fact and the cure, to follow "the value X". */
const char *value_error_text(enum value_status status, uint64_t denominator);

#endif
