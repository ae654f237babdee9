#include "common/format/bitpack.h"

#include "common/base/simd.h"

/* Each function below is written once, for any width and either size of number, and inlined where
 * those are constants. The compiler then unrolls it into shifts with no branches. */
#define FOUR_PAST(X, base) X((base) + 1) X((base) + 2) X((base) + 3) X((base) + 4)
#define EIGHT_PAST(X, base) FOUR_PAST(X, base) FOUR_PAST(X, (base) + 4)
#define COMMON_WIDTHS(X) X(0) EIGHT_PAST(X, 0) EIGHT_PAST(X, 8) EIGHT_PAST(X, 16) EIGHT_PAST(X, 24)

enum { GROUP = 8 }; /* this many numbers fill whole bytes, at any width */

SPECIALISED uint64_t number_at(const char *numbers, size_t bytes, size_t i) {
    return bytes == 4 ? load32(numbers + 4 * i) : load64(numbers + 8 * i);
}

SPECIALISED void pack_block(char *restrict out, const char *restrict numbers, size_t bytes,
                            unsigned width) {
    for (size_t group = 0; group < BITPACK_BLOCK; group += GROUP, out += width) {
        uint64_t word = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < GROUP; i++) {
            uint64_t number = number_at(numbers, bytes, group + i);
            size_t bit = i * width % 64;
            word |= number << bit;
            if (bit + width < 64) continue;
            store64(out + i * width / 64 * 8, word);
            word = bit ? number >> (64 - bit) : 0;
        }
        if (width % 8) store64(out + (size_t)width / 8 * 8, word);
    }
}

SPECIALISED void unpack_block(char *restrict numbers, size_t bytes, const char *restrict in,
                              unsigned width) {
    uint64_t mask = width == 64 ? UINT64_MAX : ((uint64_t)1 << width) - 1;
    for (size_t group = 0; group < BITPACK_BLOCK; group += GROUP, in += width) {
#pragma GCC unroll 8
        for (size_t i = 0; i < GROUP; i++) {
            uint64_t number = load64(in + i * width / 8) >> i * width % 8 & mask;
            memcpy(numbers + (group + i) * bytes, &number, bytes);
        }
    }
}

SPECIALISED void pack_any_block(char *out, const char *numbers, size_t bytes, unsigned width) {
    switch (width) {
#define PACK(constant)                                                                             \
    case constant: pack_block(out, numbers, bytes, constant); break;
        COMMON_WIDTHS(PACK)
    default: pack_block(out, numbers, bytes, width);
    }
}

SPECIALISED void unpack_any_block(char *numbers, size_t bytes, const char *in, unsigned width) {
    switch (width) {
#define UNPACK(constant)                                                                           \
    case constant: unpack_block(numbers, bytes, in, constant); break;
        COMMON_WIDTHS(UNPACK)
    default: unpack_block(numbers, bytes, in, width);
    }
}

SPECIALISED unsigned block_width(const char *numbers, size_t bytes) {
    uint64_t any = 0;
    for (size_t i = 0; i < BITPACK_BLOCK * bytes; i += 8) any |= load64(numbers + i);
    unsigned width = bit_width(bytes == 4 ? (uint32_t)(any | any >> 32) : any);
    return width > BITPACK_WIDEST ? 64 : width;
}

/* With AVX2, narrow numbers need no code for each width, and so no branch that depends on it. A
 * coder returns false to leave a width to the code above. */
typedef bool block_coder(char *restrict to, const char *restrict from, size_t bytes,
                         unsigned width);

#ifdef __x86_64__
enum { VECTOR_WIDEST = 25 }; /* such a number fits four bytes at any bit offset */

/* These move a group of narrow numbers between memory and lanes of 32 bits. */
AVX2 SPECIALISED __m256i load_group(const char *numbers, size_t bytes) {
    if (bytes == sizeof(uint32_t)) return load256(numbers);
    __m256i mixed = load256(numbers) | _mm256_slli_epi64(load256(numbers + 32), 32);
    return _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
}

AVX2 SPECIALISED void store_group(char *numbers, size_t bytes, __m256i all) {
    if (bytes == sizeof(uint64_t)) {
        _mm256_storeu_si256((void *)(numbers + 32),
                            _mm256_cvtepu32_epi64(_mm256_extracti128_si256(all, 1)));
        all = _mm256_cvtepu32_epi64(_mm256_castsi256_si128(all));
    }
    _mm256_storeu_si256((void *)numbers, all);
}

/* Neighbouring numbers are joined in pairs, and the pairs into the two halves of a group. */
AVX2 SPECIALISED bool pack_block_avx2(char *restrict out, const char *restrict numbers,
                                      size_t bytes, unsigned width) {
    if (width > VECTOR_WIDEST) return false;
    long long pair = 2LL * width, odd = width % 2 * 4LL; /* the second half's bit offset */
    __m256i up = _mm256_setr_epi64x(0, pair, 0, pair),
            down = _mm256_setr_epi64x(64, 64 - pair, 64, 64 - pair);
    __m256i half_up = _mm256_setr_epi64x(0, 0, odd, odd),
            half_down = _mm256_setr_epi64x(64, 64, 64, 64 - odd);
    __m256i zeros = _mm256_setzero_si256(), widths = _mm256_set1_epi64x(width);
    /* This shuffle keeps only the byte that the two halves share. */
    __m128i shared_byte = _mm_set_epi64x(-1, -256LL + width / 2);
    for (size_t group = 0; group < BITPACK_BLOCK; group += GROUP, out += width) {
        __m256i all = load_group(numbers + group * bytes, bytes);
        all = _mm256_blend_epi32(all, zeros, 0xaa) |
              _mm256_sllv_epi64(_mm256_srli_epi64(all, 32), widths);
        __m256i low = _mm256_sllv_epi64(all, up);
        all = _mm256_srlv_epi64(all, down) | _mm256_bsrli_epi128(low, 8) |
              _mm256_blend_epi32(low, zeros, 0xcc);
        all = _mm256_sllv_epi64(all, half_up) |
              _mm256_srlv_epi64(_mm256_bslli_epi128(all, 8), half_down);
        __m128i first = _mm256_castsi256_si128(all);
        _mm_storeu_si128((void *)out, first);
        _mm_storeu_si128((void *)(out + width / 2),
                         _mm256_extracti128_si256(all, 1) | _mm_shuffle_epi8(first, shared_byte));
    }
    return true;
}

AVX2 SPECIALISED bool unpack_block_avx2(char *restrict numbers, const char *restrict in,
                                        size_t bytes, unsigned width) {
    typedef uint32_t lanes __attribute__((vector_size(32)));
    if (width > VECTOR_WIDEST) return false;
    lanes bits =
        (lanes){0, 1, 2, 3, 0, 1, 2, 3} * width + (lanes){0, 0, 0, 0, 4, 4, 4, 4} * (width % 2);
    lanes places = (bits >> 3) * 0x01010101 + 0x03020100;
    for (size_t group = 0; group < BITPACK_BLOCK; group += GROUP, in += width) {
        __m256i halves = _mm256_loadu2_m128i((const void *)(in + width / 2), (const void *)in);
        lanes all =
            (lanes)_mm256_shuffle_epi8(halves, (__m256i)places) >> (bits & 7) & ((1U << width) - 1);
        store_group(numbers + group * bytes, bytes, (__m256i)all);
    }
    return true;
}
#endif

SPECIALISED char *pack(char *out, const char *numbers, size_t bytes, size_t count,
                       block_coder *vectorised) {
    char *widths = out, last[BITPACK_BLOCK * sizeof(uint64_t)];
    out += divide_up(count, BITPACK_BLOCK);
    for (size_t at = 0; at < count; at += BITPACK_BLOCK) {
        const char *block = numbers + at * bytes;
        if (count - at < BITPACK_BLOCK)
            block = memcpy(memset(last, 0, sizeof last), block, (count - at) * bytes);
        unsigned width = block_width(block, bytes);
        if (!vectorised || !vectorised(out, block, bytes, width))
            pack_any_block(out, block, bytes, width);
        *widths++ = (char)width;
        out += (size_t)width * BITPACK_BLOCK / 8;
    }
    return out;
}

SPECIALISED const char *unpack(char *numbers, size_t bytes, size_t count, const char *in,
                               const char *end, block_coder *vectorised) {
    size_t blocks = divide_up(count, BITPACK_BLOCK);
    if (!in || blocks > (size_t)(end - in)) return NULL;
    const unsigned char *widths = (const unsigned char *)in;
    in += blocks;

    char last[BITPACK_BLOCK * sizeof(uint64_t)];
    for (size_t at = 0; at < count; at += BITPACK_BLOCK) {
        unsigned width = *widths++;
        size_t size = (size_t)width * BITPACK_BLOCK / 8;
        if (width > 8 * bytes || (width > BITPACK_WIDEST && width != 64)) return NULL;
        if (size > (size_t)(end - in)) return NULL;
        bool is_whole = count - at >= BITPACK_BLOCK;
        char *block = is_whole ? numbers + at * bytes : last;
        if (!vectorised || !vectorised(block, in, bytes, width))
            unpack_any_block(block, bytes, in, width);
        if (!is_whole) memcpy(numbers + at * bytes, last, (count - at) * bytes);
        in += size;
    }
    return in;
}

char *bitpack32_portable(char *out, const uint32_t *numbers, size_t count) {
    return pack(out, (const char *)numbers, sizeof *numbers, count, NULL);
}

char *bitpack64_portable(char *out, const uint64_t *numbers, size_t count) {
    return pack(out, (const char *)numbers, sizeof *numbers, count, NULL);
}

const char *bitunpack64_portable(uint64_t *numbers, size_t count, const char *in, const char *end) {
    return unpack((char *)numbers, sizeof *numbers, count, in, end, NULL);
}

const char *bitunpack32_portable(uint32_t *numbers, size_t count, const char *in, const char *end) {
    return unpack((char *)numbers, sizeof *numbers, count, in, end, NULL);
}

#ifdef __x86_64__
AVX2 static char *bitpack32_avx2(char *out, const uint32_t *numbers, size_t count) {
    return pack(out, (const char *)numbers, sizeof *numbers, count, pack_block_avx2);
}

AVX2 static char *bitpack64_avx2(char *out, const uint64_t *numbers, size_t count) {
    return pack(out, (const char *)numbers, sizeof *numbers, count, pack_block_avx2);
}

AVX2 static const char *bitunpack64_avx2(uint64_t *numbers, size_t count, const char *in,
                                         const char *end) {
    return unpack((char *)numbers, sizeof *numbers, count, in, end, unpack_block_avx2);
}

AVX2 static const char *bitunpack32_avx2(uint32_t *numbers, size_t count, const char *in,
                                         const char *end) {
    return unpack((char *)numbers, sizeof *numbers, count, in, end, unpack_block_avx2);
}
#endif

char *bitpack32(char *out, const uint32_t *numbers, size_t count) {
    return FASTEST(bitpack32)(out, numbers, count);
}

char *bitpack64(char *out, const uint64_t *numbers, size_t count) {
    return FASTEST(bitpack64)(out, numbers, count);
}

const char *bitunpack32(uint32_t *numbers, size_t count, const char *in, const char *end) {
    return FASTEST(bitunpack32)(numbers, count, in, end);
}

const char *bitunpack64(uint64_t *numbers, size_t count, const char *in, const char *end) {
    return FASTEST(bitunpack64)(numbers, count, in, end);
}

bool bitpack_is_whole(size_t count, const char *in, const char *end) {
    size_t blocks = divide_up(count, BITPACK_BLOCK), bits = 0;
    if (blocks > (size_t)(end - in)) return false;
    for (size_t i = 0; i < blocks; i++) {
        if ((unsigned char)in[i] > BITPACK_WIDEST) return false;
        bits += (unsigned char)in[i];
    }
    return blocks + bits * BITPACK_BLOCK / 8 == (size_t)(end - in);
}
