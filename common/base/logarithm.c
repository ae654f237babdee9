#include "common/base/logarithm.h"

#include "common/base/simd.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 8, MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };

/* The compiler maps these to whatever vectors the target has. A cast keeps the bits. */
typedef double reals __attribute__((vector_size(LANES * sizeof(double))));
typedef uint64_t patterns __attribute__((vector_size(LANES * sizeof(uint64_t))));

#define BITS_OF_ONE UINT64_C(0x3ff0000000000000)
#define BITS_OF_SQRT_HALF UINT64_C(0x3fe6a09e667f3bcd)
#define BITS_OF_2_TO_52 UINT64_C(0x4330000000000000)
#define MANTISSA_MASK ((UINT64_C(1) << MANTISSA_BITS) - 1)

/* With x = m 2^e and m between sqrt(1/2) and sqrt(2), ln x = e ln 2 + 2 atanh(s), where
 * s = (m - 1) / (m + 1). Since |s| < 0.172, ten terms of s + s^3/3 + s^5/5 + ... are enough. */
SPECIALISED void log_lanes(double *values) {
    patterns bits;
    memcpy(&bits, values, sizeof bits);
    bits += BITS_OF_ONE - BITS_OF_SQRT_HALF;
    reals e = (reals)(bits >> MANTISSA_BITS | BITS_OF_2_TO_52) - (0x1p52 + EXPONENT_BIAS);
    reals m = (reals)((bits & MANTISSA_MASK) + BITS_OF_SQRT_HALF);

    reals s = (m - 1) / (m + 1), s2 = s * s, s4 = s2 * s2, s8 = s4 * s4;
    reals low = (2. / 3 + 2. / 5 * s2) + (2. / 7 + 2. / 9 * s2) * s4;
    reals high = (2. / 11 + 2. / 13 * s2) + (2. / 15 + 2. / 17 * s2) * s4 + 2. / 19 * s8;
    reals result = e * M_LN2 + (2 * s + s * s2 * (low + high * s8));
    memcpy(values, &result, sizeof result);
}

SPECIALISED void log_all(double *values, size_t count) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) log_lanes(values + i);
    if (i == count) return;

    double rest[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        rest[lane] = i + lane < count ? values[i + lane] : 1;
    log_lanes(rest);
    for (size_t lane = 0; lane < LANES; lane++)
        if (i + lane < count) values[i + lane] = rest[lane];
}

void logarithms_portable(double *values, size_t count) { log_all(values, count); }

/* The build forbids fused multiply-adds, so these round as the portable form does. */
AVX2 static void logarithms_avx2(double *values, size_t count) { log_all(values, count); }

/* This form makes pmi 15% faster. */
AVX512 static void logarithms_avx512(double *values, size_t count) { log_all(values, count); }

void logarithms(double *values, size_t count) { FASTEST_OF_THREE(logarithms)(values, count); }
