/* What loops need that are compiled twice: for AVX2, and for any processor. A function marked AVX2
 * may be called only if has_avx2(). */
#ifndef COOC_BASE_SIMD_H
#define COOC_BASE_SIMD_H

#include "common/base/bytes.h"

#include <stdbool.h>

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

static inline bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

AVX2 SPECIALISED __m256i load256(const void *from) { return _mm256_loadu_si256(from); }
#else
#define AVX2

static inline bool has_avx2(void) { return false; }
#endif

#endif
