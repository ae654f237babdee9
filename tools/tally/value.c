#include "tools/tally/value.h"

#include "common/base/bytes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

/* 10^18 is the highest power of ten that can multiply a denominator in 128 bits with room to spare,
 * and it is exact in a double. */
enum { CHUNK_DIGITS = 18 };
static const double powers_of_ten[CHUNK_DIGITS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                                       1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                                       1e14, 1e15, 1e16, 1e17, 1e18};

/* No line is long enough for its digits to make up for an exponent beyond this. */
enum { EXPONENT_LIMIT = 100000 };

/* A number as written. Its digits are numbered from 0, on from `whole` into `fraction`. */
struct numeral {
    bool negative;
    struct word whole, fraction;
    long digits;
    long point;       /* the digits ahead of the point, once the exponent has moved it */
    uint64_t integer; /* that the digits make without the point, if CHUNK_DIGITS or fewer */
};

static bool skip_sign(const char **at) {
    bool negative = **at == '-';
    if (negative || **at == '+') ++*at;
    return negative;
}

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

static inline struct word read_digits(const char **at, uint64_t *integer) {
    const char *start = *at;
    for (; is_digit(**at); ++*at) *integer = *integer * 10 + (uint64_t)(**at - '0');
    return (struct word){start, (size_t)(*at - start)};
}

static bool read_numeral(struct word text, struct numeral *numeral) {
    const char *at = text.text;
    *numeral = (struct numeral){.negative = skip_sign(&at)};
    numeral->whole = read_digits(&at, &numeral->integer);
    if (*at == '.') {
        at++;
        numeral->fraction = read_digits(&at, &numeral->integer);
    }
    numeral->point = (long)numeral->whole.size;
    numeral->digits = numeral->point + (long)numeral->fraction.size;
    if (*at == 'e' || *at == 'E') {
        at++;
        bool downward = skip_sign(&at);
        if (!is_digit(*at)) return false;
        long exponent = 0;
        for (; is_digit(*at); at++)
            if (exponent < EXPONENT_LIMIT) exponent = exponent * 10 + (*at - '0');
        numeral->point += downward ? -exponent : exponent;
    }
    return numeral->digits > 0 && at == text.text + text.size;
}

/* The number that up to CHUNK_DIGITS digits make. Zeros stand on each side of those written. */
static uint64_t chunk_at(const struct numeral *numeral, long first, long end) {
    long whole = (long)numeral->whole.size;
    uint64_t chunk = 0;
    for (long i = first; i < end; i++) {
        chunk *= 10;
        if (i < 0 || i >= numeral->digits) continue;
        const char *digit =
            i < whole ? numeral->whole.text + i : numeral->fraction.text + i - whole;
        chunk += (uint64_t)(*digit - '0');
    }
    return chunk;
}

static bool is_zero_from(const struct numeral *numeral, long first) {
    for (long i = first > 0 ? first : 0; i < numeral->digits; i++)
        if (chunk_at(numeral, i, i + 1)) return false;
    return true;
}

/* Stops once it is over UINT64_MAX. */
static uint128 whole_part(const struct numeral *numeral) {
    uint128 whole = 0;
    for (long first = 0; first < numeral->point && whole <= UINT64_MAX; first += CHUNK_DIGITS) {
        long end = first + CHUNK_DIGITS < numeral->point ? first + CHUNK_DIGITS : numeral->point;
        whole = whole * (uint64_t)powers_of_ten[end - first] + chunk_at(numeral, first, end);
    }
    return whole;
}

/* The fraction times the denominator, rounded: long multiplication, from the last digit back. */
static uint64_t scale_fraction(const struct numeral *numeral, uint64_t denominator) {
    uint128 carry = 0;
    for (long end = numeral->digits; end > numeral->point; end -= CHUNK_DIGITS) {
        long first = end - CHUNK_DIGITS > numeral->point ? end - CHUNK_DIGITS : numeral->point;
        uint64_t scale = (uint64_t)powers_of_ten[end - first];
        carry += (uint128)chunk_at(numeral, first, end) * denominator;
        carry = (carry + (first == numeral->point ? scale / 2 : 0)) / scale;
    }
    return (uint64_t)carry;
}

static enum verdict accept_count(uint128 scaled, uint64_t *value) {
    if (scaled > UINT64_MAX) return VALUE_TOO_LARGE;
    *value = (uint64_t)scaled;
    return scaled ? VALUE_GOOD : VALUE_VANISHES;
}

static enum verdict count_of_numeral(const struct numeral *numeral, uint64_t denominator,
                                     uint64_t *value) {
    bool is_short = numeral->digits <= CHUNK_DIGITS;
    if (is_short ? numeral->integer == 0 : is_zero_from(numeral, 0)) return VALUE_GOOD;
    if (numeral->negative) return VALUE_NEGATIVE;
    if (is_short && numeral->point == numeral->digits)
        return accept_count((uint128)numeral->integer * denominator, value);

    if (denominator == 1 && !is_zero_from(numeral, numeral->point)) return VALUE_FRACTION;
    uint128 whole = whole_part(numeral);
    if (whole > UINT64_MAX) return VALUE_TOO_LARGE;
    return accept_count(whole * denominator + scale_fraction(numeral, denominator), value);
}

static enum verdict count_of_real(double real, uint64_t denominator, uint64_t *value) {
    if (real == 0) return VALUE_GOOD;
    if (real < 0) return VALUE_NEGATIVE;
    if (real >= 0x1p64) return VALUE_TOO_LARGE;
    uint64_t whole = (uint64_t)real;
    double fraction = real - (double)whole;
    uint128 scaled = (uint128)whole * denominator;
    if (fraction == 0) return accept_count(scaled, value);
    if (denominator == 1) return VALUE_FRACTION;

    /* fraction = mantissa / 2^shift */
    int exponent;
    uint64_t mantissa = (uint64_t)(frexp(fraction, &exponent) * 0x1p53);
    int shift = DBL_MANT_DIG - exponent;
    if (shift < 128) scaled += (((uint128)mantissa * denominator >> (shift - 1)) + 1) >> 1;
    return accept_count(scaled, value);
}

/* Adding 0 turns a negative zero into a plain one. */
static enum verdict accept_score(float score, uint64_t *value) {
    if (!isfinite(score)) return VALUE_TOO_LARGE;
    score += 0.0F;
    *value = load32(&score);
    return VALUE_GOOD;
}

/* One division of exact doubles is rounded correctly. Rounding that again, to a float, can go wrong
 * only from halfway between two floats. The rest is left to strtof(), which is far slower. */
static float score_of_numeral(const struct numeral *numeral, struct word text) {
    const uint64_t halfway = UINT64_C(1) << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    long decimals = numeral->digits - numeral->point;
    if (numeral->digits <= DBL_DIG && decimals >= 0 && decimals <= CHUNK_DIGITS) {
        double real = (double)numeral->integer / powers_of_ten[decimals];
        if (load64(&real) % (2 * halfway) != halfway)
            return (float)(numeral->negative ? -real : real);
    }
    return strtof(text.text, NULL);
}

static bool names_no_finite_number(struct word text) {
    static const char *const names[] = {"nan", "inf", "infinity"};
    const char *at = text.text;
    skip_sign(&at);
    size_t size = text.size - (size_t)(at - text.text);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (size == strlen(names[i]) && !strncasecmp(at, names[i], size)) return true;
    return false;
}

enum verdict value_of_text(struct word text, uint64_t denominator, uint64_t *value) {
    struct numeral numeral;
    *value = 0;
    if (!read_numeral(text, &numeral))
        return names_no_finite_number(text) ? VALUE_NOT_FINITE : VALUE_NOT_NUMBER;
    return denominator == AS_SCORE ? accept_score(score_of_numeral(&numeral, text), value)
                                   : count_of_numeral(&numeral, denominator, value);
}

enum verdict value_of_real(double real, uint64_t denominator, uint64_t *value) {
    *value = 0;
    if (!isfinite(real)) return VALUE_NOT_FINITE;
    return denominator == AS_SCORE ? accept_score((float)real, value)
                                   : count_of_real(real, denominator, value);
}

const char *verdict_text(enum verdict verdict, uint64_t denominator) {
    switch (verdict) {
    case VALUE_NOT_FINITE: return "is not finite; leave such cells out";
    case VALUE_NEGATIVE: return "is negative, which no count can be; for scores, use --scores";
    case VALUE_FRACTION:
        return "is a fraction; give --denominator D to round counts to multiples of 1/D, "
               "or use --scores";
    case VALUE_TOO_LARGE:
        if (denominator == AS_SCORE)
            return "is too large for a 32-bit score; scale the values down";
        if (denominator == 1) return "is too large for a 64-bit count; scale the values down";
        return "is too large for a 64-bit count at this denominator; use a smaller --denominator";
    default: return "is not a decimal number; write it like 3, 0.25 or 1e-3";
    }
}
