#include "common/lexicon/word_slot.h"

#include "common/lexicon/separator_masks.h"

/* The ones that the first `size` bytes put in the lane that starts at byte `from`. */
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
/* Makes a token's key, and returns the products whose sum is its hash. */
AVX2 SPECIALISED __m256i make_key_avx2(union slot *key, const char *text) {
    const union slot *pattern = slot_patterns[token_size_avx2(text)];
    __m256i lanes = (load256(text) & load256(pattern)) | load256(pattern + 1);
    _mm256_storeu_si256((void *)key, lanes);
    lanes ^= load256(slot_salts);
    return _mm256_mul_epu32(lanes, _mm256_srli_epi64(lanes, 32));
}

/* The sum of each argument's lanes. */
AVX2 SPECIALISED __m256i sums_avx2(__m256i a, __m256i b, __m256i c, __m256i d) {
    __m256i ab = _mm256_add_epi64(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    __m256i cd = _mm256_add_epi64(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
    return _mm256_add_epi64(_mm256_blend_epi32(ab, cd, 0xF0),
                            _mm256_permute2x128_si256(ab, cd, 0x21));
}

AVX2 SPECIALISED bool holds_avx2(const union slot *slot, const union slot *key) {
    const __m256i not_value = _mm256_setr_epi32(-1, -1, -1, -1, -1, -1, -1, 0);
    return _mm256_testz_si256(load256(slot) ^ load256(key), not_value);
}

AVX2 static void slots_first_probe_avx2(union slot *slots, uint32_t home_count,
                                        const struct tokens *tokens, struct home_lookups *lookups,
                                        uint32_t *values) {
    enum { SLOT_SHIFT = 5 };
    size_t count = tokens->count;
    for (size_t i = 0; i < count; i += SCAN_STRIDE) {
        union slot *keys = lookups->keys + i;
        const char *const *starts = tokens->starts + i;
        __m256i sums =
            sums_avx2(make_key_avx2(keys, starts[0]), make_key_avx2(keys + 1, starts[1]),
                      make_key_avx2(keys + 2, starts[2]), make_key_avx2(keys + 3, starts[3]));
        __m256i hashes = sums ^ _mm256_srli_epi64(sums, 32);
        __m256i homes =
            _mm256_srli_epi64(_mm256_mul_epu32(hashes, _mm256_set1_epi64x(home_count)), 32);
        _mm256_storeu_si256((void *)(lookups->homes + i),
                            _mm256_add_epi64(_mm256_set1_epi64x((intptr_t)slots),
                                             _mm256_slli_epi64(homes, SLOT_SHIFT)));

        /* Those of the step before can be read back without a wait. */
        for (size_t j = 1; i && j <= SCAN_STRIDE; j++) __builtin_prefetch(lookups->homes[i - j]);
    }
    compare_with(holds_avx2, count, lookups, values);
}
#endif

void slots_first_probe(union slot *slots, uint32_t home_count, const struct tokens *tokens,
                       struct home_lookups *lookups, uint32_t *values) {
    FASTEST(slots_first_probe)(slots, home_count, tokens, lookups, values);
}
