#include "common/format/bitpack.h"

#include "common/base/bytes.h"

#include <stdbool.h>

/* Each function below is written once, for any width and either size of number, and inlined where
 * those are constants. The compiler then unrolls it into shifts with no branches. */
#define FOUR_PAST(X, base) X((base) + 1) X((base) + 2) X((base) + 3) X((base) + 4)
#define EIGHT_PAST(X, base) FOUR_PAST(X, base) FOUR_PAST(X, (base) + 4)
#define COMMON_WIDTHS(X) X(0) EIGHT_PAST(X, 0) EIGHT_PAST(X, 8) EIGHT_PAST(X, 16) EIGHT_PAST(X, 24)

enum { GROUP = 8 }; /* numbers that fill whole bytes */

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

SPECIALISED unsigned block_width(const char *numbers, size_t bytes) {
    uint64_t any = 0;
    for (size_t i = 0; i < BITPACK_BLOCK * bytes; i += 8) any |= load64(numbers + i);
    unsigned width = bit_width(bytes == 4 ? (uint32_t)(any | any >> 32) : any);
    return width > BITPACK_WIDEST ? 64 : width;
}

SPECIALISED char *pack(char *out, const char *numbers, size_t bytes, size_t count) {
    char *widths = out, last[BITPACK_BLOCK * sizeof(uint64_t)];
    out += (count + BITPACK_BLOCK - 1) / BITPACK_BLOCK;
    for (size_t at = 0; at < count; at += BITPACK_BLOCK) {
        const char *block = numbers + at * bytes;
        if (count - at < BITPACK_BLOCK)
            block = memcpy(memset(last, 0, sizeof last), block, (count - at) * bytes);
        unsigned width = block_width(block, bytes);
        switch (width) {
#define PACK(constant)                                                                             \
    case constant: pack_block(out, block, bytes, constant); break;
            COMMON_WIDTHS(PACK)
        default: pack_block(out, block, bytes, width);
        }
        *widths++ = (char)width;
        out += (size_t)width * BITPACK_BLOCK / 8;
    }
    return out;
}

SPECIALISED const char *unpack(char *numbers, size_t bytes, size_t count, const char *in,
                               const char *end) {
    size_t blocks = (count + BITPACK_BLOCK - 1) / BITPACK_BLOCK;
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
        switch (width) {
#define UNPACK(constant)                                                                           \
    case constant: unpack_block(block, bytes, in, constant); break;
            COMMON_WIDTHS(UNPACK)
        default: unpack_block(block, bytes, in, width);
        }
        if (!is_whole) memcpy(numbers + at * bytes, last, (count - at) * bytes);
        in += size;
    }
    return in;
}

char *bitpack32(char *out, const uint32_t *numbers, size_t count) {
    return pack(out, (const char *)numbers, sizeof *numbers, count);
}

char *bitpack64(char *out, const uint64_t *numbers, size_t count) {
    return pack(out, (const char *)numbers, sizeof *numbers, count);
}

const char *bitunpack32(uint32_t *numbers, size_t count, const char *in, const char *end) {
    return unpack((char *)numbers, sizeof *numbers, count, in, end);
}

const char *bitunpack64(uint64_t *numbers, size_t count, const char *in, const char *end) {
    return unpack((char *)numbers, sizeof *numbers, count, in, end);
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
