/* Finds the bytes that are not 0, 64 at a time. */
#ifndef COOC_BASE_NONZERO_BYTES_H
#define COOC_BASE_NONZERO_BYTES_H

#include "common/base/simd.h"

/* These give a bit for each. */
SPECIALISED uint64_t nonzero_portable(const uint8_t *bytes) {
    uint64_t bits = 0;
    for (unsigned at = 0; at < 64; at += sizeof(bytes8))
        bits |= (uint64_t)gather_bits((uint64_t)((bytes8)load64(bytes + at) != 0)) << at;
    return bits;
}

#ifdef __x86_64__
AVX2 SPECIALISED uint64_t nonzero_avx2(const uint8_t *bytes) {
    __m256i zeros = _mm256_setzero_si256();
    uint64_t high = equal_bits(load256(bytes + 32), zeros);
    return ~(high << 32 | equal_bits(load256(bytes), zeros));
}
#endif

/* Writes base + the position of each set bit, and returns how many they are. It writes `step` at a
 * time, past the end if need be, which costs less than a branch on their number. */
SPECIALISED size_t list_bits_by(int step, uint32_t *out, uint64_t bits, uint32_t base) {
    size_t count = (size_t)__builtin_popcountll(bits);
    do {
        for (int i = 0; i < step; i++, bits &= bits - 1)
            *out++ = base + (uint32_t)__builtin_ctzll(bits | (uint64_t)1 << 63);
    } while (bits);
    return count;
}

#endif
