#include "tools/decode/crc32.h"

#include "common/bytes.h"

#include <pthread.h>

/* A 32-bit word is a polynomial over GF(2), with x^0 in its top bit, modulo this one plus x^32. */
#define MODULUS UINT32_C(0xEDB88320)
#define X_TO_THE(power) (UINT32_C(1) << (31 - (power)))

enum { STRIDE = 16 };

/* effect[n][b] is what byte b adds to the remainder when n more bytes follow it. */
static uint32_t effect[STRIDE][256];
static pthread_once_t effect_made = PTHREAD_ONCE_INIT;

static uint32_t times_x(uint32_t a) { return a >> 1 ^ (a & 1 ? MODULUS : 0); }

static uint32_t times(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (; a; a <<= 1, b = times_x(b))
        if (a & X_TO_THE(0)) product ^= b;
    return product;
}

static void make_effect(void) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t shifted = byte;
        for (int n = 0; n < STRIDE; n++) effect[n][byte] = shifted = times(X_TO_THE(8), shifted);
    }
}

uint32_t crc32_extend(uint32_t crc, const void *bytes, size_t size) {
    pthread_once(&effect_made, make_effect);
    const uint8_t *at = bytes;
    uint32_t rest = ~crc;
    for (; size >= STRIDE; at += STRIDE, size -= STRIDE) {
        /* Only the first four bytes depend on the step before, so they are added last. */
        uint32_t first = load32(at) ^ rest;
        rest = 0;
        for (int i = 4; i < STRIDE; i++) rest ^= effect[STRIDE - 1 - i][at[i]];
        for (int i = 0; i < 4; i++) rest ^= effect[STRIDE - 1 - i][(uint8_t)(first >> 8 * i)];
    }
    for (; size; size--) rest = rest >> 8 ^ effect[0][(uint8_t)(rest ^ *at++)];
    return ~rest;
}

/* Each byte that follows multiplies the first CRC by x^8. */
uint32_t crc32_join(uint32_t first, uint32_t second, uint64_t second_size) {
    for (uint32_t power = X_TO_THE(8); second_size; second_size /= 2, power = times(power, power))
        if (second_size & 1) first = times(first, power);
    return first ^ second;
}
