#include "common/checks/suspect_bytes.h"

#include "common/base/simd.h"

enum { STRETCH = 128 }; /* bytes that are tested together */

/* Any processor has vectors of this size. A comparison gives all ones in each byte where it holds.
 */
typedef uint8_t bytes16 __attribute__((vector_size(16)));
typedef int8_t matches __attribute__((vector_size(16)));

typedef uint8_t bytes32 __attribute__((vector_size(32)));

SPECIALISED bytes16 load16(const char *at) {
    bytes16 bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

/* Whether any of the bytes has any of these bits. */
SPECIALISED bool has_bits(matches bytes, unsigned bits) {
    return (load64(&bytes) | load64((char *)&bytes + 8)) & bits * UINT64_C(0x0101010101010101);
}

/* Where a character is cut short, or a byte continues none. Here and below, `first` is the byte
 * before `byte`, `second` the one before that, and so on. */
SPECIALISED matches wrong_length(const char *at) {
    bytes16 third = load16(at - 3), second = load16(at - 2), first = load16(at - 1);
    matches must_continue = (first >= 0xc0) | (second >= 0xe0) | (third >= 0xf0);
    return must_continue ^ ((matches)load16(at) < (int8_t)0xc0);
}

/* The suspicions at each of 16 bytes. */
SPECIALISED matches classify(const char *at) {
    bytes16 second = load16(at - 2), first = load16(at - 1), byte = load16(at);
    matches never_used = ((first | 1) == 0xc1) | (first >= 0xf5);
    matches overlong = ((first == 0xe0) & (byte < 0xa0)) | ((first == 0xf0) & (byte < 0x90));
    matches no_character = ((first == 0xed) & (byte >= 0xa0)) | ((first == 0xf4) & (byte >= 0x90));
    matches malformed = wrong_length(at) | never_used | overlong | no_character;

    /* U+0085 and 00A0; 2000 to 200A, 2028, 2029 and 202F; 205F; 1680 and 3000. */
    matches space = (first == 0xc2) & ((byte == 0x85) | (byte == 0xa0));
    space |= (second == 0xe2) & (first == 0x80) &
             ((byte - 0x80 <= 0xa) | ((byte | 1) == 0xa9) | (byte == 0xaf));
    space |= (second == 0xe2) & (first == 0x81) & (byte == 0x9f);
    space |= (byte == 0x80) &
             (((second == 0xe1) & (first == 0x9a)) | ((second == 0xe3) & (first == 0x80)));

    /* A vowel and then a grave, acute, circumflex, tilde or diaeresis: NFC has one letter for each.
     */
    matches vowel =
        (second == 'a') | (second == 'e') | (second == 'i') | (second == 'o') | (second == 'u');
    matches accent = vowel & (first == 0xcc) & (((byte | 3) == 0x83) | (byte == 0x88));

    matches mark = (second == 0xef) & (first == 0xbb) & (byte == 0xbf);
    return ((byte == 0) & SUSPECT_NUL) | (malformed & SUSPECT_MALFORMED) | (space & SUSPECT_SPACE) |
           (accent & SUSPECT_ACCENT) | (mark & SUSPECT_BOM);
}

unsigned suspicions_at(const char *byte) { return (unsigned)classify(byte)[0]; }

/* True wherever classify() finds anything, and for few letters of any script, at a third of the
 * cost. */
SPECIALISED bool may_be_suspect(const char *at) {
    bytes16 second = load16(at - 2), first = load16(at - 1), byte = load16(at);
    matches below_a0 = (matches)byte < (int8_t)0xa0;
    matches found = wrong_length(at) | (byte == 0);
    found |= (first - 0xc0 <= 2) | (first == 0xcc) | (first >= 0xf0) | (second == 0xe2);
    found |= ((first == 0xe0) & below_a0) | ((first == 0xed) & ~below_a0);
    found |= (((second | 2) == 0xe3) & (byte == 0x80)) | ((second == 0xef) & (first == 0xbb));
    return has_bits(found, UINT8_MAX);
}

/* Whether a stretch and the bytes just before it are ASCII, and none is NUL. */
SPECIALISED bool is_plain_ascii(const char *at) {
    union {
        bytes32 whole;
        matches halves[2];
    } high = {0};
    for (size_t i = 0; i < STRETCH; i += sizeof high) {
        bytes32 bytes;
        memcpy(&bytes, at + i, sizeof bytes);
        high.whole |= bytes | (bytes - 1);
    }
    return !has_bits(high.halves[0] | high.halves[1] | (matches)load16(at - 3), 0x80);
}

SPECIALISED bool stretch_has(const char *at, unsigned wanted) {
    for (size_t i = 0; i < STRETCH; i += sizeof(bytes16))
        if (may_be_suspect(at + i) && has_bits(classify(at + i), wanted)) return true;
    return false;
}

/* `test` does what stretch_has() does. */
SPECIALISED size_t find(const char *text, size_t from, size_t end, unsigned wanted,
                        bool (*test)(const char *at, unsigned wanted)) {
    for (; from < end; from += STRETCH)
        if (!is_plain_ascii(text + from) && test(text + from, wanted))
            for (size_t at = from; at < min64(from + STRETCH, end); at++)
                if (suspicions_at(text + at) & wanted) return at;
    return end;
}

static size_t find_portable(const char *text, size_t from, size_t end, unsigned wanted) {
    return find(text, from, end, wanted, stretch_has);
}

#ifdef __x86_64__
AVX2 SPECIALISED bytes32 load_wide(const char *at) { return (bytes32)load256(at); }

/* Sets the top bit of each byte that is at least `least`, which is above 0x80. */
AVX2 SPECIALISED bytes32 is_from(bytes32 bytes, uint8_t least) {
    return (bytes32)_mm256_subs_epu8((__m256i)bytes, _mm256_set1_epi8((char)(least - 0x80)));
}

/* Prose is searched for neither spaces nor accents, so a stretch is clean if it has only sound
 * characters of up to three bytes, and no mark. Testing that first is twice as fast on Russian, and
 * five times on Chinese. Only the top bit of each byte of `found` counts. */
AVX2 SPECIALISED bool stretch_has_avx2(const char *stretch, unsigned wanted) {
    if (wanted & (SUSPECT_SPACE | SUSPECT_ACCENT)) return stretch_has(stretch, wanted);
    bytes32 found = {0};
    for (const char *at = stretch; at < stretch + STRETCH; at += sizeof found) {
        bytes32 second = load_wide(at - 2), first = load_wide(at - 1), byte = load_wide(at);
        bytes32 continues = byte & ~is_from(byte, 0xc0), from_a0 = is_from(byte, 0xa0);
        found |= (is_from(first, 0xc0) | is_from(second, 0xe0)) ^ continues;
        found |= is_from(first, 0xf0) | is_from(load_wide(at - 3), 0xf0);
        found |= ((bytes32)(first == 0xe0) & ~from_a0) | ((bytes32)(first == 0xed) & from_a0);
        found |=
            (bytes32)((byte == 0) | ((first | 1) == 0xc1) | ((second == 0xef) & (first == 0xbb)));
    }
    return _mm256_movemask_epi8((__m256i)found) && stretch_has(stretch, wanted);
}

AVX2 static size_t find_avx2(const char *text, size_t from, size_t end, unsigned wanted) {
    return find(text, from, end, wanted, stretch_has_avx2);
}
#endif

size_t find_suspect_byte(const char *text, size_t from, size_t end, unsigned wanted) {
    return FASTEST(find)(text, from, end, wanted);
}
