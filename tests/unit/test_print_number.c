/* Numbers as text, against hand-worked texts and against the C library's reading of them. */
#include "common/base/print_number.h"
#include "tests/unit/check.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum { TRIALS = 50000, LCM_TO_20 = 232792560 };

static char text[NUMBER_BYTES + 1];

static bool wrote(char *end, const char *wanted) {
    *end = '\0';
    return strcmp(text, wanted) == 0;
}

static void known_values_have_known_texts(void) {
    CHECK(wrote(print_integer(text, 0), "0"));
    CHECK(wrote(print_integer(text, UINT64_MAX), "18446744073709551615"));
    CHECK(wrote(print_float(text, 0.1F), "0.1"));
    CHECK(wrote(print_float(text, -2.5F), "-2.5"));
    CHECK(wrote(print_float(text, 0), "0"));
    CHECK(wrote(print_float(text, 1e10F), "10000000000"));
    CHECK(wrote(print_float(text, 1e-7F), "0.0000001"));
    CHECK(wrote(print_float(text, 1e30F), "1e+30"));
    CHECK(wrote(print_float(text, 1e-30F), "1e-30"));
    CHECK(wrote(print_double(text, 0.1 + 0.2), "0.30000000000000004"));
    CHECK(wrote(print_count(text, 6, 3), "2"));
    CHECK(wrote(print_count(text, 1, 3), "0.3333333333333333"));
    CHECK(wrote(print_count(text, 1100000, 1000000), "1.1"));
    CHECK(wrote(print_count(text, UINT64_MAX, 1), "18446744073709551615"));
    CHECK(wrote(print_count(text, UINT64_MAX, 2), "9223372036854775807.5"));
    CHECK(wrote(print_count(text, UINT64_MAX, UINT64_MAX), "1"));
    CHECK(wrote(print_count(text, ~(uint128)0, 1), "340282366920938463463374607431768211455"));
}

static void every_length_of_integer_is_written(void) {
    for (uint64_t power = 1; power <= UINT64_MAX / 10;) {
        power *= 10;
        for (uint64_t value = power - 1; value <= power + 1; value++) {
            char wanted[NUMBER_BYTES];
            snprintf(wanted, sizeof wanted, "%" PRIu64, value);
            CHECK(wrote(print_integer(text, value), wanted));
        }
    }
}

/* The nearest text with one digit fewer after the point; "nan" if there is no such digit. */
static const char *shorter(double value) {
    static char cut[2 * NUMBER_BYTES];
    const char *point = strchr(text, '.');
    if (!point || strchr(text, 'e')) return "nan";
    snprintf(cut, sizeof cut, "%.*f", (int)strlen(point) - 2, value);
    return cut;
}

static void check_float(float value) {
    if (!isfinite(value)) return;
    *print_float(text, value) = '\0';
    CHECK(strtof(text, NULL) == value);
    CHECK((float)strtod(text, NULL) == value);
    CHECK(strtof(shorter(value), NULL) != value);
}

static void check_double(double value) {
    *print_double(text, value) = '\0';
    CHECK(strtod(text, NULL) == value);
    CHECK(strtod(shorter(value), NULL) != value);
}

static void reals_read_back_and_have_no_spare_digit(uint64_t *seed) {
    for (int power = FLT_MIN_EXP - FLT_MANT_DIG; power < FLT_MAX_EXP; power++) {
        float edge = ldexpf(1, power);
        check_float(edge);
        check_float(nextafterf(edge, 0));
        check_float(nextafterf(edge, INFINITY));
        check_double(edge);
        check_double(nextafter(edge, 0));
        check_double(nextafter(edge, DBL_MAX));
    }
    for (int trial = 0; trial < TRIALS; trial++) {
        float any;
        store32(&any, (uint32_t)check_random(seed));
        check_float(any);
        check_double(ldexp((double)check_random(seed), -(trial % 140)));
    }
}

/* The text times the denominator, rounded: Horner's rule from the last digit, in halves. */
static uint128 numerator_of_text(uint64_t denominator) {
    if (strchr(text, 'e')) return (uint128)round(strtod(text, NULL) * (double)denominator);
    char *point;
    uint128 whole = strtoull(text, &point, 10), halves = 0;
    for (const char *at = text + strlen(text) - 1; at > point; at--)
        halves = (halves + (uint128)(*at - '0') * denominator * 2) / 10;
    return whole * denominator + (halves + 1) / 2;
}

static uint64_t of_any_size(uint64_t *seed) {
    uint64_t bits = check_random(seed);
    return max64(1, bits >> check_random(seed) % 64);
}

static void counts_give_back_their_numerators(uint64_t *seed) {
    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t numerator = of_any_size(seed);
        uint64_t denominator = trial % 2 ? of_any_size(seed) : LCM_TO_20;
        *print_count(text, numerator, denominator) = '\0';
        CHECK(numerator_of_text(denominator) == numerator);
    }
}

static void a_large_count_is_rounded_once(void) {
    /* 2^53 + 1 is no double, but a third of it is. */
    CHECK(count_as_double(EXACT_IN_DOUBLE + 1, 3) == 3002399751580331.0);
    /* 2^53 + 1 is a tie between two doubles, and a third more is not. */
    CHECK(count_as_double(3 * (EXACT_IN_DOUBLE + 1), 3) == 0x1p53);
    CHECK(count_as_double(3 * (EXACT_IN_DOUBLE + 1) + 1, 3) == 0x1p53 + 2);
    CHECK(count_as_double(1, UINT64_MAX) == 0x1p-64);
}

int main(void) {
    uint64_t seed = 1;
    known_values_have_known_texts();
    every_length_of_integer_is_written();
    reals_read_back_and_have_no_spare_digit(&seed);
    counts_give_back_their_numerators(&seed);
    a_large_count_is_rounded_once();
    return 0;
}
