/* Finds separators and line ends in 32 bytes, with AVX2 and without. In the masks, bit i stands for
 * byte i of `text`. Loops take these as function pointers, which inlining makes constant. */
#ifndef COOC_LEXICON_SEPARATOR_MASKS_H
#define COOC_LEXICON_SEPARATOR_MASKS_H

#include "common/base/simd.h"

enum { VECTOR_BYTES = 32 };

SPECIALISED uint32_t separator_bits(const char *text) {
    bytes8 bytes = (bytes8)load64(text);
    return gather_bits((uint64_t)((bytes == ' ') | (bytes == 0) | (bytes - '\t' < 5)));
}

SPECIALISED uint32_t separators_portable(const char *text) {
    uint32_t mask = 0;
    for (unsigned at = 0; at < VECTOR_BYTES; at += sizeof(bytes8))
        mask |= separator_bits(text + at) << at;
    return mask;
}

/* The bytes before the first separator, up to VECTOR_BYTES. */
SPECIALISED size_t token_size_portable(const char *text) {
    enum { STEP = 2 * sizeof(bytes8) };
    for (size_t at = 0; at < VECTOR_BYTES; at += STEP) {
        uint32_t mask = separator_bits(text + at) | separator_bits(text + at + STEP / 2)
                                                        << STEP / 2;
        if (mask) return at + (size_t)__builtin_ctz(mask);
    }
    return VECTOR_BYTES;
}

SPECIALISED uint32_t line_ends_portable(const char *text) {
    uint32_t mask = 0;
    for (unsigned at = 0; at < VECTOR_BYTES; at += sizeof(bytes8)) {
        bytes8 bytes = (bytes8)load64(text + at);
        mask |= gather_bits((uint64_t)((bytes == '\n') | (bytes == '\r'))) << at;
    }
    return mask;
}

#ifdef __x86_64__
/* The table gives, for each value of a byte's low four bits, the separator that ends in them, or 0.
 * A byte is a separator if all its set bits are also set in that entry. NUL has none, so it passes.
 */
AVX2 SPECIALISED uint32_t separators_avx2(const char *text) {
    const __m256i table = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0));
    __m256i bytes = load256(text);
    return equal_bits(_mm256_andnot_si256(_mm256_shuffle_epi8(table, bytes), bytes),
                      _mm256_setzero_si256());
}

AVX2 SPECIALISED size_t token_size_avx2(const char *text) {
    return _tzcnt_u32(separators_avx2(text));
}

/* This uses the same kind of table. A byte is a line end if it equals its entry. */
AVX2 SPECIALISED uint32_t line_ends_avx2(const char *text) {
    const __m256i table = _mm256_broadcastsi128_si256(
        _mm_setr_epi8('\n', 0, 0, 0, 0, 0, 0, 0, 0, 0, '\n', 0, 0, '\r', 0, 0));
    __m256i bytes = load256(text);
    return equal_bits(_mm256_shuffle_epi8(table, bytes), bytes);
}
#endif

#endif
