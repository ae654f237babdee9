#include "common/text/suspect_bytes.h"

#include "common/base/simd.h"

enum { STRETCH = 128 }; /* bytes that are tested together */

/* Nothing here branches, so that the compiler can test a vector of bytes at a time. `first` is the
 * byte before `byte`, `second` the one before that, and so on. */
SPECIALISED uint8_t classify(const uint8_t *at) {
    uint8_t third = at[-3], second = at[-2], first = at[-1], byte = at[0];
    uint8_t must_continue = (first >= 0xc0) | (second >= 0xe0) | (third >= 0xf0);
    uint8_t never_used = ((first | 1) == 0xc1) | (first >= 0xf5);
    uint8_t overlong = ((first == 0xe0) & (byte < 0xa0)) | ((first == 0xf0) & (byte < 0x90));
    uint8_t no_character = ((first == 0xed) & (byte >= 0xa0)) | ((first == 0xf4) & (byte >= 0x90));
    uint8_t malformed =
        (must_continue ^ ((byte & 0xc0) == 0x80)) | never_used | overlong | no_character;

    /* U+0085 and 00A0; 2000 to 200A, 2028, 2029 and 202F; 205F; 1680 and 3000. */
    uint8_t space = (first == 0xc2) & ((byte == 0x85) | (byte == 0xa0));
    space |= (second == 0xe2) & (first == 0x80) &
             (((uint8_t)(byte - 0x80) <= 0xa) | ((byte | 1) == 0xa9) | (byte == 0xaf));
    space |= (second == 0xe2) & (first == 0x81) & (byte == 0x9f);
    space |= (byte == 0x80) &
             (((second == 0xe1) & (first == 0x9a)) | ((second == 0xe3) & (first == 0x80)));

    /* A vowel and then a grave, acute, circumflex, tilde or diaeresis: NFC has one letter for each.
     */
    uint8_t vowel =
        (second == 'a') | (second == 'e') | (second == 'i') | (second == 'o') | (second == 'u');
    uint8_t accent = vowel & (first == 0xcc) & (((byte | 3) == 0x83) | (byte == 0x88));

    uint8_t mark = (second == 0xef) & (first == 0xbb) & (byte == 0xbf);
    return (uint8_t)((byte == 0) * SUSPECT_NUL | malformed * SUSPECT_MALFORMED |
                     space * SUSPECT_SPACE | accent * SUSPECT_ACCENT | mark * SUSPECT_BOM);
}

unsigned suspicions_at(const char *byte) { return classify((const uint8_t *)byte); }

SPECIALISED bool stretch_has(const uint8_t *at, unsigned wanted) {
    uint8_t any = at[-1] | at[-2] | at[-3], found = 0;
    for (size_t i = 0; i < STRETCH; i++) any |= at[i] | (uint8_t)(at[i] - 1);
    if (any < 0x80) return false; /* ASCII, and no NUL */
    for (size_t i = 0; i < STRETCH; i++) found |= classify(at + i);
    return found & wanted;
}

SPECIALISED size_t find(const char *text, size_t from, size_t end, unsigned wanted) {
    for (; from < end; from += STRETCH)
        if (stretch_has((const uint8_t *)text + from, wanted))
            for (size_t at = from; at < min64(from + STRETCH, end); at++)
                if (suspicions_at(text + at) & wanted) return at;
    return end;
}

AVX2 static size_t find_avx2(const char *text, size_t from, size_t end, unsigned wanted) {
    return find(text, from, end, wanted);
}

static size_t find_portable(const char *text, size_t from, size_t end, unsigned wanted) {
    return find(text, from, end, wanted);
}

size_t find_suspect_byte(const char *text, size_t from, size_t end, unsigned wanted) {
    return FASTEST(find)(text, from, end, wanted);
}
