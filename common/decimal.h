/* Numbers as decimal text that reads back exactly, several times faster than printf().
 *
 * Each function writes at `to`, which has room for DECIMAL_BYTES, and returns the end of the text.
 * There is no terminating NUL, and a whole number has no point. */
#ifndef COOC_DECIMAL_H
#define COOC_DECIMAL_H

#include "common/bytes.h"

enum { DECIMAL_BYTES = 72 };

char *decimal_integer(char *to, uint64_t value);

/* The fewest digits after the point that read back as the same finite value. */
char *decimal_float(char *to, float value);
char *decimal_double(char *to, double value);

/* A count. Times the denominator and rounded, the text gives back the numerator. */
char *decimal_count(char *to, uint128 numerator, uint64_t denominator);

/* Up to here every integer is a double, so that one division rounds only once. */
#define EXACT_IN_DOUBLE (UINT64_C(1) << 53)
double wide_quotient(uint64_t numerator, uint64_t denominator);

/* The double nearest to a count. */
static inline double count_as_double(uint64_t numerator, uint64_t denominator) {
    if ((numerator | denominator) >= EXACT_IN_DOUBLE) return wide_quotient(numerator, denominator);
    return (double)(int64_t)numerator / (double)(int64_t)denominator;
}

#endif
