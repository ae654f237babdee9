/* Loops that are compiled in several forms, of which the fastest that the processor has is chosen
 * as the program runs. A function marked AVX2 is called through FASTEST(), and has a portable twin.
 * A few have a third form, marked AVX512, for FASTEST_OF_THREE(). */
#ifndef COOC_BASE_SIMD_H
#define COOC_BASE_SIMD_H

#include "common/base/bytes.h"

#include <stdbool.h>

/* For a parameter that a form must take and does not need. */
#define UNUSED __attribute__((unused))

typedef unsigned char bytes8 __attribute__((vector_size(8)));

/* Turns the eight bytes of a vector comparison into a mask of eight bits. The multiplication
 * gathers them in the top byte. */
SPECIALISED uint32_t gather_bits(uint64_t bytes) {
    return (uint32_t)((bytes & 0x8040201008040201) * 0x0101010101010101 >> 56);
}

enum simd { SIMD_NONE, SIMD_AVX2, SIMD_AVX512, SIMD_VBMI2 };
extern const char *const simd_names[];

/* The most that this processor has. Tests lower it by setting COOC_SIMD to one of the names. */
extern enum simd simd_level;

/* Whether functions marked AVX512 are used. Processors without VBMI2 lower their clock speed to run
 * AVX-512, so they get the AVX2 forms. */
static inline bool has_avx512(void) { return simd_level >= SIMD_VBMI2; }

/* Makes the two forms for FASTEST() from NAME, a SPECIALISED function that returns a value. */
#define IN_TWO_FORMS(type, name, parameters, arguments)                                            \
    AVX2 static type name##_avx2 parameters { return name arguments; }                             \
    static type name##_portable parameters { return name arguments; }

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* Whichever of NAME_avx2 and NAME_portable suits this processor. */
#define FASTEST(name) (simd_level >= SIMD_AVX2 ? name##_avx2 : name##_portable)

#define AVX512                                                                                     \
    __attribute__((target("avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi2,bmi,bmi2,popcnt")))

#define FASTEST_OF_THREE(name) (has_avx512() ? name##_avx512 : FASTEST(name))

/* Loops of arithmetic are written once, as a SPECIALISED function NAME that returns nothing, and
 * are left to the compiler. IN_TWO_WIDTHS() makes the forms for FASTEST(). A loop that gains from
 * wider registers still uses IN_EACH_WIDTH() and WIDEST(). */
#define WIDE_AVX2 target("avx2,fma")
#define WIDE_AVX512 target("avx512f,avx512vl,fma")
#define IN_TWO_WIDTHS(name, parameters, arguments)                                                 \
    __attribute__((WIDE_AVX2)) static void name##_avx2 parameters { name arguments; }              \
    static void name##_portable parameters { name arguments; }
#define IN_EACH_WIDTH(name, parameters, arguments)                                                 \
    __attribute__((WIDE_AVX512)) static void name##_avx512 parameters { name arguments; }          \
    IN_TWO_WIDTHS(name, parameters, arguments)

#define WIDEST(name) (simd_level >= SIMD_AVX512 ? name##_avx512 : FASTEST(name))

AVX2 SPECIALISED __m256i load256(const void *from) { return _mm256_loadu_si256(from); }

AVX2 SPECIALISED uint32_t equal_bits(__m256i a, __m256i b) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
}

/* The places of the set bits, ascending, a byte each. */
AVX512 SPECIALISED __m512i places_of_bits(uint64_t bits) {
    __m512i all = (__m512i){0, 1, 2, 3, 4, 5, 6, 7} * 0x0808080808080808 + 0x0706050403020100;
    return _mm512_mask_compress_epi8(all, bits, all);
}
#else
#define AVX2 __attribute__((unused))
#define AVX512 __attribute__((unused))
#define FASTEST(name) name##_portable
#define FASTEST_OF_THREE(name) name##_portable
#define IN_TWO_WIDTHS(name, parameters, arguments)                                                 \
    static void name##_portable parameters { name arguments; }
#define IN_EACH_WIDTH IN_TWO_WIDTHS
#define WIDEST(name) name##_portable
#endif

#endif
