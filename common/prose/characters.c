#include "common/prose/characters.h"

#include "common/prose/utf8.h"

#include <unicode/uchar.h>

enum {
    SOFT_HYPHEN = 0xad,
    DOT_ABOVE = 0x307,
    CHOSEONG_FILLER = 0x115f,
    JUNGSEONG_FILLER,
    MONGOLIAN_VOWEL_SEPARATOR = 0x180e,
    ZERO_WIDTH_SPACE = 0x200b,
    NON_JOINER,
    JOINER,
    NARROW_NO_BREAK_SPACE = 0x202f,
    KEYCAP = 0x20e3,
    SERVICE_MARK = 0x2120,
    TRADE_MARK = 0x2122,
    HANGUL_FILLER = 0x3164,
    HALFWIDTH_HANGUL_FILLER = 0xffa0,
};

/* Invisible, but part of the spelling between two letters. */
static bool is_joiner(UChar32 character) {
    return character == NON_JOINER || character == JOINER ||
           character == MONGOLIAN_VOWEL_SEPARATOR || character == CHOSEONG_FILLER ||
           character == JUNGSEONG_FILLER;
}

static bool starts_with_emoji_selector(struct word text) {
    struct word selector = word_of("\ufe0f");
    return text.size >= selector.size && memcmp(text.text, selector.text, selector.size) == 0;
}

/* ICU would take these for part of the word before. French puts the narrow space before "!". */
static bool ends_word(UChar32 character, struct word rest) {
    return character == NARROW_NO_BREAK_SPACE || character == ZERO_WIDTH_SPACE ||
           character == HANGUL_FILLER || character == HALFWIDTH_HANGUL_FILLER ||
           character == KEYCAP || u_hasBinaryProperty(character, UCHAR_EMOJI_MODIFIER) ||
           (starts_with_emoji_selector(rest) &&
            u_hasBinaryProperty(character, UCHAR_EXTENDED_PICTOGRAPHIC));
}

static bool is_in_word(UChar32 character) {
    return U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK) &&
           !u_hasBinaryProperty(character, UCHAR_EXTENDED_PICTOGRAPHIC);
}

static bool is_apostrophe(UChar32 character) {
    switch (character) {
    case u'`':
    case u'´':
    case u'ʼ':
    case u'՚':
    case u'‘':
    case u'’':
    case u'‛':
    case u'′':
    case u'＇': return true;
    default: return false;
    }
}

struct span clean_characters(struct buffer *scratch, struct word text, bool fold,
                             struct places *origins) {
    UChar *out = (UChar *)buffer_room(scratch, (2 * text.size + 1) * sizeof *out);
    int32_t size = 0;
    UChar joiner = 0; /* waits to see whether the word goes on */
    if (origins) origins->count = 0;
    for (const char *at = text.text, *end = at + text.size; at < end;) {
        const char *start = at;
        UChar32 character = utf8_next(&at, end);
        if (character >= SOFT_HYPHEN) {
            if (ends_word(character, word_between(at, end))) character = ' ';
            if (is_joiner(character)) joiner = (UChar)character;
            if (u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) continue;

            /* NFKC would make "brandtm", and 11⁄2 of one and a half. */
            if (fold && (character == TRADE_MARK || character == SERVICE_MARK)) character = ' ';
            if (fold && u_getIntPropertyValue(character, UCHAR_DECOMPOSITION_TYPE) == U_DT_FRACTION)
                out[size++] = ' ';
        }
        if (joiner && is_in_word(character)) out[size++] = joiner;
        joiner = 0;
        U16_APPEND_UNSAFE(out, size, character);
        while (origins && origins->count < (size_t)size) places_add(origins, start, at);
    }
    return (struct span){out, size};
}

static bool is_trimmed(UChar unit, bool fold) { return is_joiner(unit) || (fold && unit == '_'); }

struct span trim_word(struct span word, bool fold) {
    while (word.size && is_trimmed(word.units[word.size - 1], fold)) word.size--;
    while (word.size && is_trimmed(word.units[0], fold))
        word = (struct span){word.units + 1, word.size - 1};
    return word;
}

void straighten_apostrophes(struct span text) {
    for (int32_t i = 0; i < text.size; i++)
        if (is_apostrophe(text.units[i])) text.units[i] = '\'';
}

struct span remove_dots_above_i(struct span word) {
    int32_t size = 0;
    for (int32_t i = 0; i < word.size; i++)
        if (word.units[i] != DOT_ABOVE || !size || word.units[size - 1] != 'i')
            word.units[size++] = word.units[i];
    return (struct span){word.units, size};
}
