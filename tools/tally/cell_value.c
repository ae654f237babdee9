#include "tools/tally/cell_value.h"

#include "common/base/parse_number.h"
#include "common/lists/numbers.h"

#include <float.h>
#include <math.h>
#include <strings.h>

static enum value_status accept_count(uint128 scaled, uint64_t *value) {
    if (scaled > UINT64_MAX) return VALUE_TOO_LARGE;
    *value = (uint64_t)scaled;
    return scaled ? VALUE_GOOD : VALUE_ROUNDS_TO_0;
}

static enum value_status count_of_numeral(const struct numeral *numeral, uint64_t denominator,
                                          uint64_t *value) {
    if (numeral_is_zero(numeral)) return VALUE_GOOD;
    if (numeral->negative) return VALUE_NEGATIVE;
    if (denominator == 1 && !numeral_is_whole(numeral)) return VALUE_FRACTION;
    return accept_count(numeral_times(numeral, denominator), value);
}

static enum value_status count_of_real(double real, uint64_t denominator, uint64_t *value) {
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
static enum value_status accept_score(float score, uint64_t *value) {
    if (!isfinite(score)) return VALUE_TOO_LARGE;
    score += 0.0F;
    *value = load32(&score);
    return VALUE_GOOD;
}

static bool names_no_finite_number(struct word text) {
    static const char *const names[] = {"nan", "inf", "infinity"};
    const char *at = text.text + (*text.text == '-' || *text.text == '+');
    size_t size = text.size - (size_t)(at - text.text);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (size == strlen(names[i]) && !strncasecmp(at, names[i], size)) return true;
    return false;
}

enum value_status value_of_text(struct word text, uint64_t denominator, uint64_t *value) {
    if (denominator == 1 && parse_digits(text, value)) return VALUE_GOOD;
    struct numeral numeral;
    *value = 0;
    if (!numeral_parse(text, &numeral))
        return names_no_finite_number(text) ? VALUE_NOT_FINITE : VALUE_NOT_NUMBER;
    return denominator == AS_SCORE ? accept_score(numeral_float(&numeral), value)
                                   : count_of_numeral(&numeral, denominator, value);
}

enum value_status value_of_real(double real, uint64_t denominator, uint64_t *value) {
    *value = 0;
    if (!isfinite(real)) return VALUE_NOT_FINITE;
    return denominator == AS_SCORE ? accept_score((float)real, value)
                                   : count_of_real(real, denominator, value);
}

bool may_be_thousands(struct word text) {
    struct numeral numeral;
    return numeral_parse(text, &numeral) && numeral.fraction.size == 3 && numeral.whole.size >= 1 &&
           numeral.whole.size <= 3 && numeral.whole.text[0] != '0' && !numeral.has_exponent;
}

const char *value_error_text(enum value_status status, uint64_t denominator) {
    switch (status) {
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
    case VALUE_MAY_BE_THOUSANDS:
        return "could be thousands or a fraction; write it without the point, or with another "
               "decimal";
    default: return "is not a decimal number; write it like 3, 0.25 or 1e-3";
    }
}
