#include "common/lexicon/scanner.h"

#include "common/bytes.h"
#include "common/text/text.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

enum { WINDOW = 64, STRIDE = 4, USUAL_TOKENS = 12 };
#define LAST_BIT ((uint64_t)1 << (WINDOW - 1))

/* Bit i stands for byte i of a window. */
struct classes {
    uint64_t separators, line_ends;
};

/* A token longer than a window. */
static struct word long_token(const char *text, const char *end) {
    const char *at = text + WINDOW;
    while (at < end && !is_separator(*at)) at++;
    return (struct word){text, (size_t)(at - text)};
}

/* Writes a token for each of the lowest bits of the two masks. Past their last bit it writes
 * rubbish, which is cheaper than the mispredicted branch that would stop it. */
INLINE void list_tokens(struct word *tokens, unsigned count, const char *window, uint64_t *firsts,
                        uint64_t *lasts) {
#pragma GCC unroll 12
    for (unsigned i = 0; i < count; i++) {
        size_t first = *firsts ? (size_t)__builtin_ctzll(*firsts) : WINDOW;
        size_t last = *lasts ? (size_t)__builtin_ctzll(*lasts) : WINDOW;
        tokens[i] = (struct word){window + first, last + 1 - first};
        *firsts &= *firsts - 1;
        *lasts &= *lasts - 1;
    }
}

/* No window starts inside a token: one that reaches a window's edge starts the next window. */
INLINE size_t scan_with(struct classes (*classify)(const char *window), struct scanner *scanner,
                        struct word *tokens) {
    const char *at = scanner->at, *end = scanner->end;
    uint64_t wanted_line_ends = scanner->line_ends ? UINT64_MAX : 0;
    size_t count = 0;
    while (at < end && count <= SCAN_BATCH - WINDOW) {
        struct classes classes = classify(at);
        uint64_t inside = end - at < WINDOW ? ((uint64_t)1 << (end - at)) - 1 : UINT64_MAX;
        uint64_t letters = ~classes.separators & inside;
        if (letters == UINT64_MAX) {
            tokens[count] = long_token(at, end);
            at += tokens[count++].size;
            continue;
        }
        uint64_t line_ends = classes.line_ends & wanted_line_ends & inside;
        uint64_t firsts = (letters & ~(letters << 1)) | line_ends;
        uint64_t lasts = (letters & ~(letters >> 1 | LAST_BIT)) | line_ends;
        size_t found = (size_t)__builtin_popcountll(lasts);
        list_tokens(tokens + count, USUAL_TOKENS, at, &firsts, &lasts);
        for (size_t done = USUAL_TOKENS; done < found; done += STRIDE)
            list_tokens(tokens + count + done, STRIDE, at, &firsts, &lasts);
        count += found;
        at += bit_width(~letters);
    }
    scanner->at = at;
    return count;
}

typedef unsigned char bytes8 __attribute__((vector_size(8)));

/* A bit for each byte of a comparison's result. The product lines them up in its top byte. */
INLINE uint64_t gather_bits(uint64_t bytes) {
    return (bytes & 0x8040201008040201) * 0x0101010101010101 >> 56;
}

INLINE struct classes classify_portable(const char *window) {
    struct classes classes = {0, 0};
    for (unsigned at = 0; at < WINDOW; at += sizeof(bytes8)) {
        bytes8 bytes = (bytes8)load64(window + at);
        uint64_t separators = (uint64_t)((bytes == ' ') | (bytes == 0) | (bytes - '\t' < 5));
        classes.separators |= gather_bits(separators) << at;
        classes.line_ends |= gather_bits((uint64_t)((bytes == '\n') | (bytes == '\r'))) << at;
    }
    return classes;
}

size_t scan_portable(struct scanner *scanner, struct word tokens[SCAN_BATCH]) {
    return scan_with(classify_portable, scanner, tokens);
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

AVX2 INLINE uint64_t equal_bits(__m256i a, __m256i b) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
}

AVX2 INLINE struct classes classify_avx2(const char *window) {
    /* Each separator but NUL has low four bits of its own, and is what they select from here. */
    const __m256i by_low_bits = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0));
    struct classes classes = {0, 0};
    for (unsigned at = 0; at < WINDOW; at += sizeof(__m256i)) {
        __m256i bytes = _mm256_loadu_si256((const void *)(window + at));
        classes.separators |= (equal_bits(bytes, _mm256_shuffle_epi8(by_low_bits, bytes)) |
                               equal_bits(bytes, _mm256_setzero_si256()))
                              << at;
        classes.line_ends |=
            (equal_bits(bytes, _mm256_set1_epi8('\n')) | equal_bits(bytes, _mm256_set1_epi8('\r')))
            << at;
    }
    return classes;
}

AVX2 static size_t scan_avx2(struct scanner *scanner, struct word *tokens) {
    return scan_with(classify_avx2, scanner, tokens);
}
#endif

size_t scan(struct scanner *scanner, struct word tokens[SCAN_BATCH]) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return scan_avx2(scanner, tokens);
#endif
    return scan_portable(scanner, tokens);
}
