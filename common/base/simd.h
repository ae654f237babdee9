/* What loops need that are compiled twice: for AVX2, and for any processor. A function marked AVX2
 * is called through FASTEST(). */
#ifndef COOC_BASE_SIMD_H
#define COOC_BASE_SIMD_H

#include "common/base/bytes.h"

#include <stdbool.h>

typedef unsigned char bytes8 __attribute__((vector_size(8)));

/* A bit for each byte of a comparison's result. The product lines them up in its top byte. */
SPECIALISED uint32_t gather_bits(uint64_t bytes) {
    return (uint32_t)((bytes & 0x8040201008040201) * 0x0101010101010101 >> 56);
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

static inline bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

/* Whichever of NAME_avx2 and NAME_portable suits this processor. */
#define FASTEST(name) (has_avx2() ? name##_avx2 : name##_portable)

/* Some loops gain from wider registers still. Such a loop is written once, as a SPECIALISED
 * function NAME; this compiles it three times, and WIDEST() chooses. */
#define IN_EACH_WIDTH(name, parameters, arguments)                                                 \
    __attribute__((target("avx512f,avx512vl,fma"))) static void name##_avx512 parameters {         \
        name arguments;                                                                            \
    }                                                                                              \
    __attribute__((target("avx2,fma"))) static void name##_avx2 parameters { name arguments; }     \
    static void name##_portable parameters { name arguments; }

#define WIDEST(name)                                                                               \
    (__builtin_cpu_supports("avx512vl")            ? name##_avx512                                 \
     : has_avx2() && __builtin_cpu_supports("fma") ? name##_avx2                                   \
                                                   : name##_portable)

AVX2 SPECIALISED __m256i load256(const void *from) { return _mm256_loadu_si256(from); }

AVX2 SPECIALISED uint32_t equal_bits(__m256i a, __m256i b) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
}
#else
#define AVX2 __attribute__((unused))
#define FASTEST(name) name##_portable
#define IN_EACH_WIDTH(name, parameters, arguments)                                                 \
    static void name##_portable parameters { name arguments; }
#define WIDEST(name) name##_portable
#endif

#endif
