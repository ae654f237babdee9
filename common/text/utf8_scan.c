#include "common/text/utf8_scan.h"

#include "common/base/simd.h"
#include "common/text/text_reader.h"

/* In what follows, `first` is the byte before `byte`, `second` the one before that, and so on. */

static bool is_malformed(uint8_t third, uint8_t second, uint8_t first, uint8_t byte) {
    bool must_continue = first >= 0xc0 || second >= 0xe0 || third >= 0xf0;
    bool continues = (byte & 0xc0) == 0x80;
    if (must_continue != continues) return true;
    bool never_used = first == 0xc0 || first == 0xc1 || first >= 0xf5;
    bool overlong = (first == 0xe0 && byte < 0xa0) || (first == 0xf0 && byte < 0x90);
    bool no_character = (first == 0xed && byte >= 0xa0) || (first == 0xf4 && byte >= 0x90);
    return never_used || overlong || no_character;
}

/* U+0085, 00A0, 1680, 2000 to 200A, 2028, 2029, 202F, 205F and 3000. */
static bool is_space(uint8_t second, uint8_t first, uint8_t byte) {
    if (first == 0xc2) return byte == 0x85 || byte == 0xa0;
    if (second == 0xe2 && first == 0x80)
        return (byte >= 0x80 && byte <= 0x8a) || byte == 0xa8 || byte == 0xa9 || byte == 0xaf;
    if (second == 0xe2) return first == 0x81 && byte == 0x9f;
    return byte == 0x80 && ((second == 0xe1 && first == 0x9a) || (second == 0xe3 && first == 0x80));
}

/* A vowel and then a grave, acute, circumflex, tilde or diaeresis: NFC has one letter for each. */
static bool is_loose_accent(uint8_t second, uint8_t first, uint8_t byte) {
    return first == 0xcc && ((byte >= 0x80 && byte <= 0x83) || byte == 0x88) && second &&
           strchr("aeiou", second);
}

unsigned oddities_at(const char *byte) {
    const uint8_t *at = (const uint8_t *)byte;
    return (at[0] == 0 ? ODD_NUL : 0) |
           (is_malformed(at[-3], at[-2], at[-1], at[0]) ? ODD_MALFORMED : 0) |
           (is_space(at[-2], at[-1], at[0]) ? ODD_SPACE : 0) |
           (is_loose_accent(at[-2], at[-1], at[0]) ? ODD_ACCENT : 0) |
           (memcmp(at - 2, BYTE_ORDER_MARK, 3) == 0 ? ODD_MARK : 0);
}

/* Both searches are sieves: they pass over what is surely fine, and ask oddities_at() of the rest.
 */

/* The length of a well-formed character that cannot be an oddity, if it has two or three bytes;
 * else 0. */
static inline size_t ordinary_length(const uint8_t *at) {
    if ((at[1] & 0xc0) != 0x80 || at[0] <= 0xc2 || at[0] == 0xcc) return 0;
    if (at[0] < 0xe0) return 2;
    bool odd = at[0] == 0xe0   ? at[1] < 0xa0
               : at[0] == 0xed ? at[1] >= 0xa0
               : at[0] == 0xef
                   ? at[1] == 0xbb
                   : at[0] >= 0xf0 || (at[0] <= 0xe3 && (at[1] <= 0x81 || at[1] == 0x9a));
    return odd || (at[2] & 0xc0) != 0x80 ? 0 : 3;
}

/* Passes over ordinary characters, from a place where none is under way. */
static size_t skip_ordinary(const uint8_t *bytes, size_t at, size_t end) {
    const uint64_t ones = 0x0101010101010101, high_bits = ones << 7;
    while (at < end) {
        uint64_t eight = load64(bytes + at);
        uint64_t stops = (eight | (eight - ones)) & high_bits; /* the first NUL or non-ASCII */
        at += stops ? (size_t)__builtin_ctzll(stops) / 8 : 8;
        if (!stops) continue;
        size_t length = ordinary_length(bytes + at);
        if (!length) break;
        do at += length;
        while (at < end && (length = ordinary_length(bytes + at)));
    }
    return at;
}

size_t find_oddity_portable(const char *text, size_t from, size_t end, unsigned wanted) {
    const uint8_t *bytes = (const uint8_t *)text;
    for (; from < end; from++) {
        const uint8_t *at = bytes + from;
        if (at[-1] < 0xc0 && at[-2] < 0xe0 && at[-3] < 0xf0) from = skip_ordinary(bytes, from, end);
        if (from < end && oddities_at(text + from) & wanted) return from;
    }
    return end;
}

#ifdef __x86_64__

/* A set of pairs of bytes is a bit in three tables, which go by the high and the low half of the
 * first byte and the high half of the second. This is Keiser and Lemire's way to validate UTF-8. */
enum {
    OVERLONG_2 = 0x01, /* C0-C1, any */
    OVERLONG_3 = 0x02, /* E0, 80-9F */
    SURROGATE = 0x04,  /* ED, A0-BF */
    OVERLONG_4 = 0x08, /* F0, 80-8F */
    TOO_LARGE = 0x10,  /* F4, 90-BF */
    UNUSED = 0x20,     /* F5-FF, any */
    ANY = OVERLONG_2 | UNUSED,
};

static const uint8_t by_first_high[16] = {
    [0xc] = OVERLONG_2, [0xe] = OVERLONG_3 | SURROGATE, [0xf] = OVERLONG_4 | TOO_LARGE | UNUSED};
static const uint8_t by_first_low[16] = {OVERLONG_2 | OVERLONG_3 | OVERLONG_4,
                                         OVERLONG_2,
                                         0,
                                         0,
                                         TOO_LARGE,
                                         UNUSED,
                                         UNUSED,
                                         UNUSED,
                                         UNUSED,
                                         UNUSED,
                                         UNUSED,
                                         UNUSED,
                                         UNUSED,
                                         UNUSED | SURROGATE,
                                         UNUSED,
                                         UNUSED};
static const uint8_t by_second_high[16] = {ANY,
                                           ANY,
                                           ANY,
                                           ANY,
                                           ANY,
                                           ANY,
                                           ANY,
                                           ANY,
                                           ANY | OVERLONG_3 | OVERLONG_4,
                                           ANY | OVERLONG_3 | TOO_LARGE,
                                           ANY | SURROGATE | TOO_LARGE,
                                           ANY | SURROGATE | TOO_LARGE,
                                           ANY,
                                           ANY,
                                           ANY,
                                           ANY};

AVX2 static inline __m256i look_up(const uint8_t table[16], __m256i nibbles) {
    __m256i both_halves = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
    return _mm256_shuffle_epi8(both_halves, nibbles & _mm256_set1_epi8(0x0f));
}

AVX2 static inline __m256i equal(__m256i bytes, uint8_t value) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8((char)value));
}

/* The high bit tells whether a byte is `least` or more, for a `least` from 0x80 up. */
AVX2 static inline __m256i at_least(__m256i bytes, uint8_t least) {
    return _mm256_subs_epu8(bytes, _mm256_set1_epi8((char)(least - 0x80)));
}

/* A bit for each of 32 bytes that may have an oddity. */
AVX2 static inline uint32_t suspects(const char *at) {
    __m256i byte = load256(at);
    __m256i third = load256(at - 3);
    __m256i nul = equal(byte, 0);
    if (!_mm256_movemask_epi8(third | byte | nul)) return 0;

    __m256i first = load256(at - 1);
    __m256i second = load256(at - 2);
    __m256i must_continue = at_least(first, 0xc0) | at_least(second, 0xe0) | at_least(third, 0xf0);
    __m256i continues = _mm256_cmpgt_epi8(_mm256_set1_epi8((char)0xc0), byte);
    __m256i bad_pair = look_up(by_first_high, _mm256_srli_epi16(first, 4)) &
                       look_up(by_first_low, first) &
                       look_up(by_second_high, _mm256_srli_epi16(byte, 4));
    __m256i malformed = (must_continue ^ continues) | ~equal(bad_pair, 0);

    __m256i two_bytes = equal(first, 0xc2) | equal(first, 0xcc);
    __m256i three_bytes = equal(second, 0xe2) | (equal(second, 0xef) & equal(first, 0xbb)) |
                          (equal(byte, 0x80) & (equal(second, 0xe1) | equal(second, 0xe3)));
    return (uint32_t)_mm256_movemask_epi8(nul | malformed | two_bytes | three_bytes);
}

AVX2 static size_t find_oddity_avx2(const char *text, size_t from, size_t end, unsigned wanted) {
    for (; from < end; from += sizeof(__m256i))
        for (uint32_t bits = suspects(text + from); bits; bits &= bits - 1) {
            size_t at = from + (size_t)__builtin_ctz(bits);
            if (at < end && oddities_at(text + at) & wanted) return at;
        }
    return end;
}

#endif

size_t find_oddity(const char *text, size_t from, size_t end, unsigned wanted) {
#ifdef __x86_64__
    if (has_avx2()) return find_oddity_avx2(text, from, end, wanted);
#endif
    return find_oddity_portable(text, from, end, wanted);
}
