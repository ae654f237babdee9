#include "common/lexicon/word_slot.h"

#include "common/lexicon/separator_masks.h"

/* The mask of a word's `size` bytes, within the lane that starts at byte `from`. */
#define LANE(size, from)                                                                           \
    ((size) >= (from) + 8 ? UINT64_MAX : (size) > (from) ? ((uint64_t)1 << (size) % 8 * 8) - 1 : 0)

/* clang-format off */
#define FITS(n) {{.lanes = {LANE(n, 0), LANE(n, 8), LANE(n, 16), LANE(n, 24)}}, {.size = (n)}}
#define FOUR_FROM(n) FITS(n), FITS((n) + 1), FITS((n) + 2), FITS((n) + 3)
#define TOO_LONG {{.size = 0}, {.size = SLOT_TOO_LONG}}

_Alignas(64) const union slot slot_patterns[sizeof(union slot) + 1][2] = {
    FOUR_FROM(0), FOUR_FROM(4), FOUR_FROM(8), FOUR_FROM(12), FOUR_FROM(16), FOUR_FROM(20),
    FOUR_FROM(24), TOO_LONG, TOO_LONG, TOO_LONG, TOO_LONG, TOO_LONG,
};
/* clang-format on */

enum { GROUP = 64 };

/* Misses are noted as bits, a group at a time, which costs less than a branch or a list would. */
SPECIALISED void compare_with(bool (*holds)(const union slot *, const union slot *), size_t count,
                              struct home_lookups *lookups, uint32_t *values) {
    size_t miss_count = 0;
    for (size_t start = 0; start < count; start += GROUP) {
        uint64_t found = UINT64_MAX;
#pragma GCC unroll 4
        for (size_t i = min64(start + GROUP, count); i-- > start;) {
            union slot *home = lookups->homes[i];
            bool at_home = holds(home, &lookups->keys[i]);
            found = 2 * found + at_home;
            if (values)
                values[i] = home->value;
            else
                home->value += at_home;
        }
        for (uint64_t rest = ~found; rest; rest &= rest - 1)
            lookups->misses[miss_count++] = (uint8_t)(start + (size_t)__builtin_ctzll(rest));
    }
    lookups->miss_count = miss_count;
}

void slots_first_probe_portable(union slot *slots, uint32_t home_count, const struct tokens *tokens,
                                struct home_lookups *lookups, uint32_t *values) {
    for (size_t i = 0; i < tokens->count; i++) {
        const char *text = tokens->starts[i];
        size_t size = token_size_portable(text);
        slot_make_key(&lookups->keys[i], (struct word){text, size});
        lookups->homes[i] = slots + slot_home(&lookups->keys[i], home_count);
        __builtin_prefetch(lookups->homes[i]);
    }
    compare_with(slot_holds, tokens->count, lookups, values);
}

#ifdef __x86_64__
enum { SLOT_SHIFT = 5 };

AVX2 SPECIALISED void make_key_avx2(union slot *key, const char *text) {
    const union slot *pattern = slot_patterns[token_size_avx2(text)];
    _mm256_storeu_si256((void *)key, (load256(text) & load256(pattern)) | load256(pattern + 1));
}

/* Makes the keys, finds their home slots and prefetches those, SCAN_STRIDE at a time. Each stage
 * keeps some strides behind the one before, so that it never waits for its input. */
AVX2 SPECIALISED void find_homes_with(void (*find)(union slot **homes, const union slot *keys,
                                                   union slot *slots, uint32_t home_count),
                                      union slot *slots, uint32_t home_count,
                                      const struct tokens *tokens, struct home_lookups *lookups) {
    enum { FINDING_LAG = 2 * SCAN_STRIDE, FETCHING_LAG = 3 * SCAN_STRIDE };
    for (size_t at = 0, count = tokens->count; at < count + FETCHING_LAG; at += SCAN_STRIDE) {
        size_t finding = at - FINDING_LAG, fetching = at - FETCHING_LAG; /* these wrap at first */
        if (at < count)
#pragma GCC unroll 8
            for (size_t i = at; i < at + SCAN_STRIDE; i++)
                make_key_avx2(lookups->keys + i, tokens->starts[i]);
        if (finding < count)
            find(lookups->homes + finding, lookups->keys + finding, slots, home_count);
        if (fetching < count)
#pragma GCC unroll 8
            for (size_t i = 0; i < SCAN_STRIDE; i++)
                __builtin_prefetch(lookups->homes[fetching + i]);
    }
}

/* The four products add up to the key's hash. */
AVX2 SPECIALISED __m256i products_avx2(const union slot *key) {
    __m256i lanes = load256(key) ^ load256(slot_salts);
    return _mm256_mul_epu32(lanes, _mm256_srli_epi64(lanes, 32));
}

/* The sum of each argument's lanes. */
AVX2 SPECIALISED __m256i sums_avx2(__m256i a, __m256i b, __m256i c, __m256i d) {
    __m256i ab = _mm256_add_epi64(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    __m256i cd = _mm256_add_epi64(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
    return _mm256_add_epi64(_mm256_blend_epi32(ab, cd, 0xF0),
                            _mm256_permute2x128_si256(ab, cd, 0x21));
}

AVX2 SPECIALISED void find_homes_avx2(union slot **homes, const union slot *keys, union slot *slots,
                                      uint32_t home_count) {
    for (size_t i = 0; i < SCAN_STRIDE; i += 4) {
        __m256i sums = sums_avx2(products_avx2(keys + i), products_avx2(keys + i + 1),
                                 products_avx2(keys + i + 2), products_avx2(keys + i + 3));
        __m256i hashes = sums ^ _mm256_srli_epi64(sums, 32);
        __m256i places =
            _mm256_srli_epi64(_mm256_mul_epu32(hashes, _mm256_set1_epi64x(home_count)), 32);
        _mm256_storeu_si256((void *)(homes + i), (places << SLOT_SHIFT) + (intptr_t)slots);
    }
}

AVX2 SPECIALISED bool holds_avx2(const union slot *slot, const union slot *key) {
    const __m256i not_value = _mm256_setr_epi32(-1, -1, -1, -1, -1, -1, -1, 0);
    return _mm256_testz_si256(load256(slot) ^ load256(key), not_value);
}

AVX2 static void slots_first_probe_avx2(union slot *slots, uint32_t home_count,
                                        const struct tokens *tokens, struct home_lookups *lookups,
                                        uint32_t *values) {
    find_homes_with(find_homes_avx2, slots, home_count, tokens, lookups);
    compare_with(holds_avx2, tokens->count, lookups, values);
}

/* The same as products_avx2(), for two keys. */
AVX512 SPECIALISED __m512i products_avx512(const union slot *keys) {
    __m512i lanes = _mm512_load_si512(keys) ^ _mm512_broadcast_i64x4(load256(slot_salts));
    return _mm512_mul_epu32(lanes, _mm512_srli_epi64(lanes, 32));
}

AVX512 SPECIALISED __m512i add_neighbours(__m512i a, __m512i b) {
    const __m512i even = {0, 2, 4, 6, 8, 10, 12, 14};
    return _mm512_add_epi64(_mm512_permutex2var_epi64(a, even, b),
                            _mm512_permutex2var_epi64(a, even + 1, b));
}

AVX512 SPECIALISED void find_homes_avx512(union slot **homes, const union slot *keys,
                                          union slot *slots, uint32_t home_count) {
    __m512i sums =
        add_neighbours(add_neighbours(products_avx512(keys), products_avx512(keys + 2)),
                       add_neighbours(products_avx512(keys + 4), products_avx512(keys + 6)));
    __m512i hashes = sums ^ _mm512_srli_epi64(sums, 32);
    __m512i places = _mm512_srli_epi64(_mm512_mul_epu32(hashes, _mm512_set1_epi64(home_count)), 32);
    _mm512_storeu_si512((void *)homes, (places << SLOT_SHIFT) + (intptr_t)slots);
}

/* Here misses are noted as bytes, and listed a group at a time. */
AVX512 SPECIALISED void compare_avx512(size_t count, struct home_lookups *lookups,
                                       uint32_t *values) {
    enum { NOT_VALUE = 0x7f };
    __mmask8 differences[SCAN_BATCH];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        union slot *home = lookups->homes[i];
        differences[i] =
            _mm256_mask_cmpneq_epi32_mask(NOT_VALUE, load256(home), load256(lookups->keys + i));
        if (values)
            values[i] = home->value;
        else
            home->value += !differences[i];
    }
    lookups->miss_count = 0;
    for (size_t start = 0; start < count; start += GROUP) {
        __m512i group = _mm512_maskz_loadu_epi8(
            _bzhi_u64(UINT64_MAX, (unsigned)min64(count - start, GROUP)), differences + start);
        uint64_t missed = _mm512_test_epi8_mask(group, group);
        _mm512_storeu_si512(lookups->misses + lookups->miss_count,
                            places_of_bits(missed) | _mm512_set1_epi8((char)start));
        lookups->miss_count += (size_t)__builtin_popcountll(missed);
    }
}

/* On a Xeon this form makes encode 5% faster. */
AVX512 static void slots_first_probe_avx512(union slot *slots, uint32_t home_count,
                                            const struct tokens *tokens,
                                            struct home_lookups *lookups, uint32_t *values) {
    find_homes_with(find_homes_avx512, slots, home_count, tokens, lookups);
    compare_avx512(tokens->count, lookups, values);
}
#endif

void slots_first_probe(union slot *slots, uint32_t home_count, const struct tokens *tokens,
                       struct home_lookups *lookups, uint32_t *values) {
    FASTEST_OF_THREE(slots_first_probe)(slots, home_count, tokens, lookups, values);
}
