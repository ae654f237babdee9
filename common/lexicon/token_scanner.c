#include "common/lexicon/token_scanner.h"

#include "common/lexicon/separator_masks.h"

enum { WINDOW = 2 * VECTOR_BYTES, USUAL_TOKENS = 12, FURTHER_TOKENS = 4 };

/* `list` writes the address of each set bit's byte. It writes junk past the last one, which is
 * cheaper than a mispredicted branch to stop it. */
struct primitives {
    uint32_t (*separators)(const char *text);
    uint32_t (*line_ends)(const char *text);
    void (*list)(const char **starts, const char *window, uint64_t bits, size_t count);
};

SPECIALISED uint64_t window_mask(uint32_t (*mask)(const char *text), const char *window) {
    return mask(window) | (uint64_t)mask(window + VECTOR_BYTES) << VECTOR_BYTES;
}

/* If no bit is set, lowest_bit() may return anything up to WINDOW. */
SPECIALISED void list_with(uint64_t (*lowest_bit)(uint64_t bits), const char **starts,
                           const char *window, uint64_t bits, size_t count) {
#pragma GCC unroll 12
    for (size_t i = 0; i < USUAL_TOKENS; i++, bits &= bits - 1)
        starts[i] = window + lowest_bit(bits);
    for (size_t done = USUAL_TOKENS; done < count; done += FURTHER_TOKENS)
        for (size_t i = 0; i < FURTHER_TOKENS; i++, bits &= bits - 1)
            starts[done + i] = window + lowest_bit(bits);
}

SPECIALISED bool scan_with(struct primitives use, struct scanner *scanner, struct tokens *tokens) {
    const char *at = scanner->at, *end = scanner->end;
    bool line_ends = scanner->line_ends;
    uint64_t after_separator = is_separator(at[-1]);
    size_t count = 0;
    for (; at < end && count <= SCAN_BATCH - WINDOW; at += WINDOW) {
        uint64_t separators = window_mask(use.separators, at);
        uint64_t bits = ~separators & (separators << 1 | after_separator);
        after_separator = separators >> (WINDOW - 1);
        if (line_ends) bits |= window_mask(use.line_ends, at);

        size_t found = (size_t)__builtin_popcountll(bits);
        use.list(tokens->starts + count, at, bits, found);
        count += found;
    }
    for (size_t i = 0; i < SCAN_STRIDE; i++) tokens->starts[count + i] = end;
    scanner->at = at;
    tokens->count = count;
    return count > 0;
}

SPECIALISED void measure_with(size_t (*token_size)(const char *text), const char *const *starts,
                              size_t count, struct word *words) {
    for (size_t i = 0; i < count; i++) {
        size_t size = 0;
        for (size_t part = VECTOR_BYTES; part == VECTOR_BYTES; size += part)
            part = token_size(starts[i] + size);
        words[i] = (struct word){starts[i], size};
    }
}

SPECIALISED uint64_t lowest_bit_portable(uint64_t bits) {
    return (uint64_t)__builtin_ctzll(bits | (uint64_t)1 << (WINDOW - 1));
}

SPECIALISED void list_portable(const char **starts, const char *window, uint64_t bits,
                               size_t count) {
    list_with(lowest_bit_portable, starts, window, bits, count);
}

bool scan_starts_portable(struct scanner *scanner, struct tokens *tokens) {
    struct primitives use = {separators_portable, line_ends_portable, list_portable};
    return scan_with(use, scanner, tokens);
}

#ifdef __x86_64__
AVX2 SPECIALISED uint64_t lowest_bit_avx2(uint64_t bits) { return _tzcnt_u64(bits); }

AVX2 SPECIALISED void list_avx2(const char **starts, const char *window, uint64_t bits,
                                size_t count) {
    list_with(lowest_bit_avx2, starts, window, bits, count);
}

AVX2 static bool scan_starts_avx2(struct scanner *scanner, struct tokens *tokens) {
    struct primitives use = {separators_avx2, line_ends_avx2, list_avx2};
    return scan_with(use, scanner, tokens);
}

AVX512 SPECIALISED void list_avx512(const char **starts, const char *window, uint64_t bits,
                                    size_t count) {
    enum { LANES = 8 };
    __m512i places = places_of_bits(bits), origin = _mm512_set1_epi64((intptr_t)window);
    size_t done = 0;
    do {
        for (int i = 0; i < 2; i++, done += LANES, places = _mm512_alignr_epi64(places, places, 1))
            _mm512_storeu_si512((void *)(starts + done),
                                origin + _mm512_cvtepu8_epi64(_mm512_castsi512_si128(places)));
    } while (done < count);
}

/* On a Xeon this form makes encode 4% faster, and 12% together with that of word_slot.c. */
AVX512 static bool scan_starts_avx512(struct scanner *scanner, struct tokens *tokens) {
    struct primitives use = {separators_avx2, line_ends_avx2, list_avx512};
    return scan_with(use, scanner, tokens);
}

AVX2 static void measure_avx2(const char *const *starts, size_t count, struct word *words) {
    measure_with(token_size_avx2, starts, count, words);
}
#endif

bool scan_starts(struct scanner *scanner, struct tokens *tokens) {
    return FASTEST_OF_THREE(scan_starts)(scanner, tokens);
}

static void measure_portable(const char *const *starts, size_t count, struct word *words) {
    measure_with(token_size_portable, starts, count, words);
}

struct word token_at(const char *start) {
    struct word word;
    FASTEST(measure)(&start, 1, &word);
    return word;
}

void measure_tokens(const struct tokens *tokens, struct word words[SCAN_BATCH]) {
    FASTEST(measure)(tokens->starts, tokens->count, words);
}

size_t scan_words(struct scanner *scanner, struct word words[SCAN_BATCH]) {
    struct tokens tokens;
    scan_starts(scanner, &tokens);
    measure_tokens(&tokens, words);
    return tokens.count;
}
