/* SplitMix64, whose nth number needs none of the others: any thread, or the GPU, can make it. */
#ifndef COOC_BASE_RANDOM_H
#define COOC_BASE_RANDOM_H

#include "common/base/bytes.h"

/* Scrambles a state. The nth number of a series is random_mix(start + n * GOLDEN_STEP). */
HOST_AND_DEVICE static inline uint64_t random_mix(uint64_t state) {
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9;
    state = (state ^ state >> 27) * 0x94D049BB133111EB;
    return state ^ state >> 31;
}

/* The result also serves as the seed of a series of its own. */
HOST_AND_DEVICE static inline uint64_t random_bits(uint64_t seed, uint64_t n) {
    return random_mix(random_mix(seed + GOLDEN_STEP) + n * GOLDEN_STEP);
}

static inline uint64_t random_below(uint64_t seed, uint64_t n, uint64_t bound) {
    return (uint64_t)((uint128)random_bits(seed, n) * bound >> 64);
}

/* Uniform between -0.5 and 0.5. */
HOST_AND_DEVICE static inline float random_centred(uint64_t seed, uint64_t n) {
    return (float)(uint32_t)(random_bits(seed, n) >> 40) / (1 << 24) - 0.5F;
}

#endif
