/* The logarithm behind every score, against the C library's and against its portable twin. */
#include "common/base/bytes.h"
#include "common/base/logarithm.h"
#include "tests/unit/check.h"

#include <float.h>
#include <math.h>

enum { COUNT = 1 << 18 };
static double values[COUNT], logs[COUNT], twins[COUNT];

static void draw_values(void) {
    uint64_t state = 1;
    for (size_t i = 0; i < COUNT; i++) {
        double share = (double)(check_random(&state) >> 11) * 0x1p-53;
        int scale = (int)(check_random(&state) % 2045);
        if (i % 3 == 0) values[i] = ldexp(1 + share, scale - 1022);
        if (i % 3 == 1) values[i] = 1 + ldexp(share - 0.5, -(scale % 53));
        if (i % 3 == 2) values[i] = 0.5 + 1.5 * share;
    }
    memcpy(values, (double[]){1, DBL_MIN, DBL_MAX, M_SQRT2, M_SQRT1_2}, 5 * sizeof(double));
}

static void is_within_4_units_in_the_last_place(void) {
    memcpy(logs, values, sizeof values);
    logarithms(logs, COUNT);
    CHECK_EQUAL(load64(&logs[0]), 0);
    for (size_t i = 0; i < COUNT; i++) {
        double wanted = log(values[i]);
        double unit = nextafter(fabs(wanted), INFINITY) - fabs(wanted);
        CHECK(fabs(logs[i] - wanted) <= 4 * unit);
    }
}

static void has_the_bits_of_its_twin(void) {
    memcpy(twins, values, sizeof values);
    logarithms_portable(twins, COUNT);
    for (size_t i = 0; i < COUNT; i++) CHECK_EQUAL(load64(&twins[i]), load64(&logs[i]));
}

static void works_at_any_length_and_writes_no_further(void) {
    enum { LONGEST = 19 };
    for (size_t count = 0; count < LONGEST; count++) {
        memcpy(twins, values + 1, LONGEST * sizeof(double));
        logarithms(twins, count);
        for (size_t i = 0; i < LONGEST; i++) CHECK(twins[i] == (i < count ? logs : values)[i + 1]);
    }
}

static void is_finite_whatever_it_is_given(void) {
    double odd[] = {0, -1e-16, -1, DBL_TRUE_MIN, INFINITY, NAN};
    logarithms(odd, sizeof odd / sizeof *odd);
    for (size_t i = 0; i < sizeof odd / sizeof *odd; i++) CHECK(isfinite(odd[i]));
}

int main(void) {
    draw_values();
    is_within_4_units_in_the_last_place();
    has_the_bits_of_its_twin();
    works_at_any_length_and_writes_no_further();
    is_finite_whatever_it_is_given();
    return 0;
}
