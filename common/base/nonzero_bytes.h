/* Finds the positions of the bytes that are not 0, in 64 bytes at a time. */
#ifndef COOC_BASE_NONZERO_BYTES_H
#define COOC_BASE_NONZERO_BYTES_H

#include "common/base/simd.h"

/* Writes base + the index of each such byte to `out`, and returns their number. To save branches it
 * writes in groups of at least `step`, a divisor of 64, so `out` needs room for 64. */
typedef size_t nonzero_lister(uint32_t *out, const uint8_t *bytes, uint32_t base, int step);

SPECIALISED size_t list_bits_by(uint32_t *out, uint64_t bits, uint32_t base, int step) {
    size_t count = (size_t)__builtin_popcountll(bits);
    do {
        for (int i = 0; i < step; i++, bits &= bits - 1)
            *out++ = base + (uint32_t)__builtin_ctzll(bits | (uint64_t)1 << 63);
    } while (bits);
    return count;
}

SPECIALISED size_t nonzero_portable(uint32_t *out, const uint8_t *bytes, uint32_t base, int step) {
    uint64_t bits = 0;
    for (unsigned at = 0; at < 64; at += sizeof(bytes8))
        bits |= (uint64_t)gather_bits((uint64_t)((bytes8)load64(bytes + at) != 0)) << at;
    return list_bits_by(out, bits, base, step);
}

#ifdef __x86_64__
AVX2 SPECIALISED size_t nonzero_avx2(uint32_t *out, const uint8_t *bytes, uint32_t base, int step) {
    __m256i zeros = _mm256_setzero_si256();
    uint64_t high = equal_bits(load256(bytes + 32), zeros);
    return list_bits_by(out, ~(high << 32 | equal_bits(load256(bytes), zeros)), base, step);
}

AVX512 SPECIALISED size_t nonzero_avx512(uint32_t *out, const uint8_t *bytes, uint32_t base,
                                         int step) {
    enum { LANES = 16 };
    (void)step;
    __m512i all = _mm512_loadu_si512(bytes), bases = _mm512_set1_epi32((int)base);
    uint64_t bits = _mm512_test_epi8_mask(all, all);
    __m512i places = places_of_bits(bits);
    size_t count = (size_t)__builtin_popcountll(bits), done = 0;
    do {
        __m512i some = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(places));
        _mm512_storeu_si512(out + done, _mm512_add_epi32(some, bases));
        places = _mm512_alignr_epi64(places, places, LANES / 8);
    } while ((done += LANES) < count);
    return count;
}
#endif

#endif
