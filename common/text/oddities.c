#include "common/text/oddities.h"

#include "common/text/text.h"

/* These have no branches and work on single bytes, so that the compiler makes vector code of the
 * loops over a stretch: once for any processor, and once more for AVX2. */
#define INLINE static inline __attribute__((always_inline))

enum { STRETCH = TEXT_PADDING };

INLINE uint8_t is_malformed(uint8_t third, uint8_t second, uint8_t first, uint8_t byte) {
    uint8_t must_continue = (first >= 0xc0) | (second >= 0xe0) | (third >= 0xf0);
    uint8_t continues = (byte & 0xc0) == 0x80;
    uint8_t never_used = ((byte & 0xfe) == 0xc0) | (byte >= 0xf5);
    uint8_t overlong = ((first == 0xe0) & (byte < 0xa0)) | ((first == 0xf0) & (byte < 0x90));
    uint8_t no_character = ((first == 0xed) & (byte >= 0xa0)) | ((first == 0xf4) & (byte >= 0x90));
    return (must_continue ^ continues) | never_used | overlong | no_character;
}

/* U+0085, 00A0, 1680, 2000 to 200A, 2028, 2029, 202F, 205F and 3000. */
INLINE uint8_t is_space(uint8_t second, uint8_t first, uint8_t byte) {
    uint8_t latin = (first == 0xc2) & ((byte == 0x85) | (byte == 0xa0));
    uint8_t general = ((uint8_t)(byte - 0x80) <= 0x0a) | ((byte & 0xfe) == 0xa8) | (byte == 0xaf);
    uint8_t punctuation = ((first == 0x80) & general) | ((first == 0x81) & (byte == 0x9f));
    uint8_t script = ((second == 0xe1) & (first == 0x9a)) | ((second == 0xe3) & (first == 0x80));
    return latin | ((second == 0xe2) & punctuation) | (script & (byte == 0x80));
}

INLINE uint8_t classify(const uint8_t *at) {
    uint8_t mark = (at[-2] == 0xef) & (at[-1] == 0xbb) & (at[0] == 0xbf);
    return (uint8_t)((-(at[0] == 0) & ODD_NUL) |
                     (-is_malformed(at[-3], at[-2], at[-1], at[0]) & ODD_MALFORMED) |
                     (-is_space(at[-2], at[-1], at[0]) & ODD_SPACE) | (-mark & ODD_MARK));
}

INLINE uint8_t classify_stretch(const uint8_t *at) {
    uint8_t high_bit = at[-1], found = 0;
    for (size_t i = 0; i < STRETCH; i++) high_bit |= at[i] | (uint8_t)(at[i] - 1);
    if (high_bit < 0x80) return 0; /* ASCII without NUL */
    for (size_t i = 0; i < STRETCH; i++) found |= classify(at + i);
    return found;
}

INLINE size_t find(const char *text, size_t from, size_t end, unsigned wanted) {
    const uint8_t *bytes = (const uint8_t *)text;
    for (; from < end; from += STRETCH) {
        if (!(classify_stretch(bytes + from) & wanted)) continue;
        for (size_t at = from; at < from + STRETCH && at < end; at++)
            if (classify(bytes + at) & wanted) return at;
    }
    return end;
}

unsigned oddities_at(const char *byte) { return classify((const uint8_t *)byte); }

size_t find_oddity_portable(const char *text, size_t from, size_t end, unsigned wanted) {
    return find(text, from, end, wanted);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static size_t find_oddity_avx2(const char *text, size_t from,
                                                               size_t end, unsigned wanted) {
    return find(text, from, end, wanted);
}
#endif

size_t find_oddity(const char *text, size_t from, size_t end, unsigned wanted) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return find_oddity_avx2(text, from, end, wanted);
#endif
    return find_oddity_portable(text, from, end, wanted);
}
