/* Keeps the best k of many ids: those with the highest ranks, the lower id winning a tie. */
#ifndef COOC_BASE_TOP_K_H
#define COOC_BASE_TOP_K_H

#include "common/base/bytes.h"

/* Bits 95-32: the rank. Bits 31-0: the id, inverted. So the better entry is the higher number. */
typedef uint128 top_entry;

static inline uint64_t top_rank(top_entry entry) { return (uint64_t)(entry >> 32); }
static inline uint32_t top_id(top_entry entry) { return ~(uint32_t)entry; }

/* To start, set `k` above 0 and zero the rest. It owns its entries. */
struct top_k {
    size_t k, count, capacity;
    top_entry *entries;
    top_entry least; /* entries below this cannot be among the best */
};

/* The most memory that one takes. */
static inline size_t top_k_bytes(size_t k) { return 4 * k * sizeof(top_entry); }

void top_k_make_room(struct top_k *top);

static inline void top_k_offer(struct top_k *top, uint64_t rank, uint32_t id) {
    top_entry entry = (top_entry)rank << 32 | ~id;
    if (entry < top->least) return;
    if (top->count == top->capacity) top_k_make_room(top);
    top->entries[top->count++] = entry;
}

/* These leave the best k in `entries`: in the order that they were offered, or the best first. */
void top_k_prune(struct top_k *top);
void top_k_sort(struct top_k *top);

/* Offers all that `other` holds, and frees it. */
void top_k_take(struct top_k *top, struct top_k *other);

static inline void top_k_clear(struct top_k *top) { top->least = top->count = 0; }
void top_k_free(struct top_k *top);

/* Maps a float to an integer that sorts in the same order. Both zeros get the same rank. */
static inline uint64_t rank_of_float(float value) {
    uint32_t bits = load32(&value), sign = UINT32_C(1) << 31;
    return bits & sign ? 0 - bits : bits | sign;
}

static inline float float_of_rank(uint64_t rank) {
    uint32_t sign = UINT32_C(1) << 31;
    float value;
    store32(&value, (uint32_t)(rank & sign ? rank ^ sign : 0 - rank));
    return value;
}

/* The same for a double. */
static inline uint64_t rank_of_double(double value) {
    uint64_t bits = load64(&value), sign = UINT64_C(1) << 63;
    return bits & sign ? 0 - bits : bits | sign;
}

/* Cosines are ranked in steps of 2^-36, so that those which differ by rounding alone tie. */
#define COSINE_STEPS 0x1p36

static inline uint64_t rank_of_cosine(double cosine) {
    return (uint64_t)(int64_t)((cosine + 2) * COSINE_STEPS + 0.5);
}

static inline double cosine_of_rank(uint64_t rank) { return (double)rank / COSINE_STEPS - 2; }

#endif
