#include "tools/decode/decimal.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Magnitudes between these are written without an exponent. Their whole part fits 64 bits, and
 * their fraction fits 128 with room to multiply it by ten. Every count is between them. */
#define LEAST_PLAIN 0x1p-64
#define END_OF_PLAIN 0x1p64

/* Below this, the error of a double's digits, times the denominator, is well under a half. */
#define NUMERATOR_FITS_DOUBLE (UINT64_C(1) << 50)

/* Digits of a larger count beyond those that tell it from the next one. */
enum { GUARD_DIGITS = 3 };

char *decimal_integer(char *to, uint64_t value) {
    char *end = to + 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10) end++;
    for (char *at = end; at > to; value /= 10) *--at = (char)('0' + value % 10);
    return end;
}

static char *wide_integer(char *to, uint128 value) {
    char reversed[DECIMAL_BYTES];
    size_t count = 0;
    for (; value > UINT64_MAX; value /= 10) reversed[count++] = (char)('0' + value % 10);
    to = decimal_integer(to, (uint64_t)value);
    while (count) *to++ = reversed[--count];
    return to;
}

/* Steele and White's free-format method. `rest`, `below` and `above` are in units of 2^-bits: the
 * fraction, and how far under and over it a text may lie and still read back the same. A last digit
 * that is rounded up is never a 9, or the digit before would have been the last. */
static char *shortest_fraction(char *to, uint128 rest, uint128 below, uint128 above,
                               unsigned bits) {
    const uint128 one = (uint128)1 << bits;
    for (;;) {
        rest *= 10;
        below *= 10;
        above *= 10;
        unsigned digit = (unsigned)(rest >> bits);
        rest &= one - 1;
        bool down_will_do = rest<below, up_will_do = rest + above> one;
        if (down_will_do || up_will_do) {
            bool up_is_nearer = 2 * rest + (digit & 1) > one; /* a tie goes to the even digit */
            *to++ = (char)('0' + digit + (up_will_do & (!down_will_do | up_is_nearer)));
            return to;
        }
        *to++ = (char)('0' + digit);
    }
}

/* `value` is 0 or a plain magnitude, of a type whose significand has `precision` bits. */
static char *plain(char *to, double value, unsigned precision) {
    uint64_t whole = (uint64_t)value;
    to = decimal_integer(to, whole);
    if ((double)whole == value) return to;

    /* value = significand / 2^bits */
    const uint64_t leading_bit = UINT64_C(1) << (DBL_MANT_DIG - 1);
    uint64_t encoding = load64(&value);
    uint64_t significand = (encoding & (leading_bit - 1)) | leading_bit;
    unsigned bits = DBL_MAX_EXP + DBL_MANT_DIG - 2 - (unsigned)(encoding / leading_bit);

    /* Two more bits hold the margins: half the step to each neighbour. The step down from a power
     * of two is half as long. */
    uint128 fraction = (significand - ((uint128)whole << bits)) << 2;
    uint64_t above = UINT64_C(2) << (DBL_MANT_DIG - precision);
    uint64_t below = significand == leading_bit ? above / 2 : above;
    *to++ = '.';
    return shortest_fraction(to, fraction, below, above, bits + 2);
}

/* For the rare magnitudes that are not plain. A float must also survive being read as a double and
 * then narrowed, as Python and R do it. */
static char *with_exponent(char *to, double value, unsigned precision) {
    for (int digits = 1;; digits++) {
        int size = snprintf(to, DECIMAL_BYTES - 1, "%.*g", digits, value);
        double read = strtod(to, NULL);
        bool same = precision == FLT_MANT_DIG
                        ? strtof(to, NULL) == (float)value && (float)read == (float)value
                        : read == value;
        if (same || digits == DBL_DECIMAL_DIG) return to + size;
    }
}

static char *real(char *to, double value, unsigned precision) {
    *to = '-';
    to += signbit(value) != 0;
    value = fabs(value);
    if (value == 0 || (value >= LEAST_PLAIN && value < END_OF_PLAIN))
        return plain(to, value, precision);
    return with_exponent(to, value, precision);
}

char *decimal_float(char *to, float value) { return real(to, value, FLT_MANT_DIG); }
char *decimal_double(char *to, double value) { return real(to, value, DBL_MANT_DIG); }

double wide_quotient(uint64_t numerator, uint64_t denominator) {
    /* The quotient gets 64 bits or more. A remainder sets the lowest, to break a false tie. */
    unsigned shift = 128 - bit_width(numerator | 1);
    uint128 scaled = (uint128)numerator << shift;
    return ldexp((double)(scaled / denominator | (scaled % denominator != 0)), -(int)shift);
}

static char *long_division(char *to, uint128 numerator, uint64_t denominator) {
    to = wide_integer(to, numerator / denominator);
    uint128 rest = numerator % denominator;
    if (rest) *to++ = '.';
    unsigned digits = GUARD_DIGITS;
    for (uint64_t left = denominator; left; left /= 10) digits++;
    for (; rest && digits; digits--) {
        *to++ = (char)('0' + rest * 10 / denominator);
        rest = rest * 10 % denominator;
    }
    return to;
}

char *decimal_count(char *to, uint128 numerator, uint64_t denominator) {
    if (numerator >= NUMERATOR_FITS_DOUBLE) return long_division(to, numerator, denominator);
    if (denominator == 1) return decimal_integer(to, (uint64_t)numerator);
    return plain(to, count_as_double((uint64_t)numerator, denominator), DBL_MANT_DIG);
}
