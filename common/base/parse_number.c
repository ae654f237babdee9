#include "common/base/parse_number.h"

#include <float.h>
#include <stdlib.h>

/* 10^18 is exact in a double, and times a 64-bit factor it fits 128 bits with room to spare. */
enum { CHUNK_DIGITS = 18 };
static const double powers_of_ten[CHUNK_DIGITS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                                       1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                                       1e14, 1e15, 1e16, 1e17, 1e18};

/* No line is long enough for its digits to make up for an exponent beyond this. */
enum { EXPONENT_LIMIT = 100000 };

static bool skip_sign(const char **at) {
    bool negative = **at == '-';
    if (negative || **at == '+') ++*at;
    return negative;
}

static inline struct word read_digits(const char **at, uint64_t *integer) {
    const char *start = *at;
    for (; is_digit(**at); ++*at) *integer = *integer * 10 + (uint64_t)(**at - '0');
    return (struct word){start, (size_t)(*at - start)};
}

bool numeral_parse(struct word text, struct numeral *numeral) {
    const char *at = text.text;
    *numeral = (struct numeral){text, .negative = skip_sign(&at)};
    numeral->whole = read_digits(&at, &numeral->integer);
    if (*at == '.') {
        at++;
        numeral->fraction = read_digits(&at, &numeral->integer);
    }
    numeral->point = (long)numeral->whole.size;
    numeral->digits = numeral->point + (long)numeral->fraction.size;
    numeral->has_exponent = *at == 'e' || *at == 'E';
    if (numeral->has_exponent) {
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

/* Returns up to CHUNK_DIGITS digits as an integer. Digits outside the written ones are zeros. */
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

/* Stops early if the result exceeds UINT64_MAX. */
static uint128 whole_part(const struct numeral *numeral) {
    uint128 whole = 0;
    for (long first = 0; first < numeral->point && whole <= UINT64_MAX; first += CHUNK_DIGITS) {
        long end = first + CHUNK_DIGITS < numeral->point ? first + CHUNK_DIGITS : numeral->point;
        whole = whole * (uint64_t)powers_of_ten[end - first] + chunk_at(numeral, first, end);
    }
    return whole;
}

/* The fraction times the factor, rounded: long multiplication, from the last digit back. */
static uint64_t scale_fraction(const struct numeral *numeral, uint64_t factor) {
    uint128 carry = 0;
    for (long end = numeral->digits; end > numeral->point; end -= CHUNK_DIGITS) {
        long first = end - CHUNK_DIGITS > numeral->point ? end - CHUNK_DIGITS : numeral->point;
        uint64_t scale = (uint64_t)powers_of_ten[end - first];
        carry += (uint128)chunk_at(numeral, first, end) * factor;
        carry = (carry + (first == numeral->point ? scale / 2 : 0)) / scale;
    }
    return (uint64_t)carry;
}

bool numeral_is_zero(const struct numeral *numeral) {
    return numeral->digits <= CHUNK_DIGITS ? numeral->integer == 0 : is_zero_from(numeral, 0);
}

bool numeral_is_whole(const struct numeral *numeral) {
    return is_zero_from(numeral, numeral->point);
}

uint128 numeral_times(const struct numeral *numeral, uint64_t factor) {
    if (numeral->digits <= CHUNK_DIGITS && numeral->point == numeral->digits)
        return (uint128)numeral->integer * factor;
    uint128 whole = whole_part(numeral);
    return whole > UINT64_MAX ? whole : whole * factor + scale_fraction(numeral, factor);
}

/* One division of exact doubles is rounded correctly. Rounding that again, to a float, can go wrong
 * only from halfway between two floats. That case, and numbers with too many digits or too large an
 * exponent, go to strtof(), which is far slower. */
float numeral_float(const struct numeral *numeral) {
    const uint64_t halfway = UINT64_C(1) << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    long decimals = numeral->digits - numeral->point;
    if (numeral->digits <= DBL_DIG && decimals >= 0 && decimals <= CHUNK_DIGITS) {
        double real = (double)numeral->integer / powers_of_ten[decimals];
        if (load64(&real) % (2 * halfway) != halfway)
            return (float)(numeral->negative ? -real : real);
    }
    return strtof(numeral->text.text, NULL);
}
