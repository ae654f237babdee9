#include "common/base/print_number.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Magnitudes between these are written without an exponent. Their whole part fits 64 bits, and so
 * does 5 to the number of places in their fraction. */
#define LEAST_PLAIN 1e-10
#define END_OF_PLAIN 0x1p64

/* Below this numerator, the printed double times the denominator is off by well under a half. */
#define NUMERATOR_FITS_DOUBLE (UINT64_C(1) << 50)

/* A larger count gets this many more decimals than it needs to differ from the next count. */
enum { GUARD_DIGITS = 3 };

/* clang-format off */
static const uint64_t powers_of_five[] = {
    1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625,
    1220703125, 6103515625, 30517578125, 152587890625, 762939453125, 3814697265625, 19073486328125,
    95367431640625, 476837158203125, 2384185791015625, 11920928955078125, 59604644775390625,
    298023223876953125, 1490116119384765625,
};
/* clang-format on */

/* The text of a value below 10^8, first digit in the low byte. Each step halves all lanes at once:
 * 10486 / 2^20 divides four digits by 100, and 103 / 2^10 divides two by 10. */
static uint64_t eight_digits(uint64_t value) {
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
    return (tens | (twos - 10 * tens) << 8) + 0x0101010101010101 * '0';
}

/* Writes `count` (> 0) digits, with zeros in front if need be, and up to 7 bytes past them. */
static inline char *put_digits(char *to, uint64_t value, unsigned count) {
    if (count > 8) {
        to = put_digits(to, value / 100000000, count - 8);
        value %= 100000000;
        count = 8;
    }
    store64(to, eight_digits(value) >> 8 * (8 - count));
    return to + count;
}

char *print_integer(char *to, uint64_t value) {
    if (value < 10) {
        *to = (char)('0' + value);
        return to + 1;
    }
    unsigned count = 2;
    for (uint64_t rest = value; rest >= 100; rest /= 10) count++;
    return put_digits(to, value, count);
}

static char *wide_integer(char *to, uint128 value) {
    char reversed[NUMBER_BYTES];
    size_t count = 0;
    for (; value > UINT64_MAX; value /= 10) reversed[count++] = (char)('0' + value % 10);
    to = print_integer(to, (uint64_t)value);
    while (count) *to++ = reversed[--count];
    return to;
}

/* The digits after the point of fraction / 2^bits, where neighbouring values are 1 / 2^bits apart.
 *
 * A text reads back the same if it lies within half that step; or, below a power of two, within a
 * quarter. `places` is chosen so that the step is 1 to 10 units of the last place. So at most one
 * text in range ends in 0, and that is the shortest. If none does, the nearest is taken. */
static char *shortest_fraction(char *to, uint64_t fraction, unsigned bits, bool power_of_two) {
    unsigned places = bits * 30103 / 100000 + 1; /* log10(2) */

    /* In units of the last place, a quarter step is 5^places / 2^shift. */
    unsigned shift = bits + 2 - places;
    uint128 quarter = powers_of_five[places], exact = 4 * fraction * quarter;
    uint64_t least = (uint64_t)((exact - (power_of_two ? 1 : 2) * quarter) >> shift) + 1;
    uint64_t most = (uint64_t)((exact + 2 * quarter) >> shift);
    uint128 under_half = ((uint128)1 << (shift - 1)) - 1, odd = exact >> shift & 1;
    uint64_t nearest = (uint64_t)((exact + under_half + odd) >> shift); /* ties go to even */

    uint64_t round = most / 10 * 10;
    to = put_digits(to, round >= least ? round : max64(nearest, least), places);
    while (to[-1] == '0') to--;
    return to;
}

/* `value` is 0 or a plain magnitude, of a type whose significand has `precision` bits. */
static char *plain(char *to, double value, unsigned precision) {
    uint64_t whole = (uint64_t)value;
    to = print_integer(to, whole);
    if ((double)whole == value) return to;

    /* value = significand / 2^bits */
    const uint64_t leading_bit = UINT64_C(1) << (DBL_MANT_DIG - 1);
    uint64_t encoding = load64(&value), stored = encoding % leading_bit;
    uint64_t significand = (leading_bit + stored) >> (DBL_MANT_DIG - precision);
    unsigned bits = DBL_MAX_EXP + precision - 2 - (unsigned)(encoding / leading_bit);
    *to++ = '.';
    return shortest_fraction(to, significand - (whole ? whole << bits : 0), bits, stored == 0);
}

/* For the rare magnitudes that are not plain. A float must also survive being read as a double and
 * then narrowed, as Python and R do it. */
static char *with_exponent(char *to, double value, unsigned precision) {
    for (int digits = precision == FLT_MANT_DIG ? FLT_DIG
                      : isnormal(value)         ? DBL_DIG
                                                : 1;
         ; digits++) {
        int size = snprintf(to, NUMBER_BYTES - 1, "%.*g", digits, value);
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

char *print_float(char *to, float value) { return real(to, value, FLT_MANT_DIG); }
char *print_double(char *to, double value) { return real(to, value, DBL_MANT_DIG); }
char *print_general(char *to, double value) { return with_exponent(to, value, DBL_MANT_DIG); }

double wide_quotient(uint64_t numerator, uint64_t denominator) {
    /* The quotient gets 64 bits or more. A remainder sets the lowest bit, so that rounding does not
     * see a false tie. */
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

char *print_count(char *to, uint128 numerator, uint64_t denominator) {
    if (numerator >= NUMERATOR_FITS_DOUBLE) return long_division(to, numerator, denominator);
    return print_double(to, count_as_double((uint64_t)numerator, denominator));
}

char *print_fixed(char *to, double value, int decimals) {
    int size = snprintf(to, NUMBER_BYTES, "%.*f", decimals, value);
    if (!to[strspn(to, "-0.")]) size = snprintf(to, NUMBER_BYTES, "%.*f", decimals, 0.0);
    return to + size;
}

/* This searches, because limit * denominator would round: 0.07 * 100 is above 7. */
uint64_t highest_count_below(double limit, uint64_t denominator) {
    uint64_t highest = 0;
    for (uint64_t bit = UINT64_C(1) << 63; bit; bit >>= 1)
        if ((double)(highest | bit) / (double)denominator < limit) highest |= bit;
    return highest;
}
