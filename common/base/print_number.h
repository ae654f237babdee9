/* Numbers as decimal text that reads back exactly, several times faster than printf().
 * C++'s std::to_chars() gives the same digits, but took 1.5 times as long for floats and 1.7 times
 * for counts, and would give every program a C++ runtime.
 *
 * Each function writes at `to`, which has room for NUMBER_BYTES, and returns the end of the text.
 * There is no terminating NUL, and a whole number has no point. */
#ifndef COOC_BASE_PRINT_NUMBER_H
#define COOC_BASE_PRINT_NUMBER_H

#include "common/base/bytes.h"

enum { NUMBER_BYTES = 72 };

char *print_integer(char *to, uint64_t value);

/* The fewest digits after the point that read back as the same finite value. */
char *print_float(char *to, float value);
char *print_double(char *to, double value);

/* The same, with an exponent where printf()'s %g would have one. */
char *print_general(char *to, double value);

/* Rounded to a few decimals, for a table. The value is below 10^30, and a zero has no sign. */
char *print_fixed(char *to, double value, int decimals);

/* Prints numerator / denominator, with enough digits that the numerator can be recovered by
 * multiplying and rounding. */
char *print_count(char *to, uint128 numerator, uint64_t denominator);

/* Up to here every integer is a double, so that one division rounds only once. */
#define EXACT_IN_DOUBLE (UINT64_C(1) << 53)
double wide_quotient(uint64_t numerator, uint64_t denominator);

/* The double nearest to a count. */
static inline double count_as_double(uint64_t numerator, uint64_t denominator) {
    if ((numerator | denominator) >= EXACT_IN_DOUBLE) return wide_quotient(numerator, denominator);
    return (double)(int64_t)numerator / (double)(int64_t)denominator;
}

/* The highest numerator for which print_count() gives a number below `limit`; or 0. */
uint64_t highest_count_below(double limit, uint64_t denominator);

#endif
