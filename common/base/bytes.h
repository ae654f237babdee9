/* Unaligned little-endian loads and stores, and the integer helpers that go with them. */
#ifndef COOC_BASE_BYTES_H
#define COOC_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "cooc needs a little-endian processor"
#endif

/* For a hot function that is written once, and compiled anew for each caller's constants. */
#define SPECIALISED static inline __attribute__((always_inline))

/* For a function that CUDA kernels call too. */
#ifdef __CUDACC__
#define HOST_AND_DEVICE __host__ __device__
#else
#define HOST_AND_DEVICE
#endif

/* 2^64 over the golden ratio: multiplying by it spreads numbers over the high bits. */
#define GOLDEN_STEP UINT64_C(0x9e3779b97f4a7c15)

__extension__ typedef unsigned __int128 uint128;

static inline uint32_t load32(const void *from) {
    uint32_t value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline uint64_t load64(const void *from) {
    uint64_t value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void store32(void *to, uint32_t value) { memcpy(to, &value, sizeof value); }
static inline void store64(void *to, uint64_t value) { memcpy(to, &value, sizeof value); }

static inline uint64_t min64(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t max64(uint64_t a, uint64_t b) { return a > b ? a : b; }

static inline uint64_t divide_up(uint64_t a, uint64_t b) { return (a + b - 1) / b; }
static inline uint64_t round_up(uint64_t a, uint64_t step) { return divide_up(a, step) * step; }

/* The bits needed to write `value`: none for 0. */
static inline unsigned bit_width(uint64_t value) {
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

#endif
