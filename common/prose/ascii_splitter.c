#include "common/prose/ascii_splitter.h"

#include "common/base/simd.h"
#include "common/lexicon/token_scanner.h"

/* Whether a byte is part of a word depends on its kind and on those of its neighbours. */
enum kind { OTHER, LETTER, DIGIT, APOSTROPHE, FULL_STOP, JOINS_DIGITS, COLON, STOPS };
enum action { DROP, KEEP, STOP };

/* Releases of ICU differ on "@" and ":", and "_" joins anything, so those are left to it. */
static enum kind kind_of(const struct ascii_rules *rules, int byte) {
    if (byte >= 0x80 || byte == '_' || byte == '@' || byte == rules->capital_i ||
        is_line_end((char)byte))
        return STOPS;
    if ((byte | ' ') >= 'a' && (byte | ' ') <= 'z') return LETTER;
    if (byte >= '0' && byte <= '9') return DIGIT;
    if (byte == '\'' || byte == rules->other_apostrophe) return APOSTROPHE;
    if (byte == '.') return FULL_STOP;
    return byte == ',' || byte == ';' ? JOINS_DIGITS : byte == ':' ? COLON : OTHER;
}

static enum action action_of(enum kind before, enum kind kind, enum kind after, bool elides) {
    bool in_letters = before == LETTER && after == LETTER;
    bool in_digits = before == DIGIT && after == DIGIT;
    if (kind == APOSTROPHE && before == LETTER && elides) return STOP;
    switch (kind) {
    case LETTER:
    case DIGIT: return KEEP;
    case APOSTROPHE:
    case FULL_STOP: return in_letters || in_digits ? KEEP : DROP;
    case JOINS_DIGITS: return in_digits ? KEEP : DROP;
    case COLON: return in_letters ? STOP : DROP;
    case OTHER: return DROP;
    default: return STOP;
    }
}

void ascii_rules_make(struct ascii_rules *rules, const struct style *style) {
    bool elides = style->language.elisions;
    rules->lower_bit = style->keep_case ? 0 : ' ';
    rules->other_apostrophe = style->fold ? '`' : '\'';
    rules->capital_i = style->language.has_dotless_i ? 'I' : '\n';
    rules->elides = elides;
    for (int byte = 0; byte < 256; byte++) {
        enum kind kind = kind_of(rules, byte);
        rules->kinds[byte] = (uint8_t)kind;
        rules->spellings[byte][DROP] = ' ';
        rules->spellings[byte][KEEP] = (uint8_t)(kind == LETTER       ? byte | rules->lower_bit
                                                 : kind == APOSTROPHE ? '\''
                                                                      : byte);
        rules->packings[byte] = 0;
        for (unsigned place = 8; place-- > 0;)
            if (byte >> place & 1) rules->packings[byte] = rules->packings[byte] << 8 | place;
    }
    for (unsigned window = 0; window < sizeof rules->actions; window++)
        rules->actions[window] = (uint8_t)action_of(window / KINDS / KINDS, window / KINDS % KINDS,
                                                    window % KINDS, elides);
}

/* Every byte is stored, but the output moves on only for a word's bytes and the one after, so that
 * no branch depends on where words end. */
const char *split_ascii_portable(const struct ascii_rules *rules, const char *text, char **end) {
    const uint8_t *at = (const uint8_t *)text;
    uint8_t *out = (uint8_t *)*end;
    size_t window = rules->kinds[at[0]], kept = DROP;
    for (;; at++) {
        window = window * KINDS + rules->kinds[at[1]];
        size_t action = rules->actions[window % sizeof rules->actions];
        if (action == STOP) break;
        *out = rules->spellings[at[0]][action];
        out += action | kept;
        kept = action;
    }
    *out = ' ';
    *end = (char *)out + kept;
    return (const char *)at;
}

#ifdef __x86_64__
/* A comparison of these gives all ones in each byte where it holds. */
typedef signed char bytes32 __attribute__((vector_size(32)));

AVX2 SPECIALISED bytes32 letters_of(bytes32 bytes) {
    return ((bytes | ' ') >= 'a') & ((bytes | ' ') <= 'z');
}
AVX2 SPECIALISED bytes32 digits_of(bytes32 bytes) { return (bytes >= '0') & (bytes <= '9'); }
AVX2 SPECIALISED uint32_t mask_of(bytes32 bytes) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
}

/* Writes the bytes that the mask keeps, eight at a time. */
AVX2 SPECIALISED char *pack(const struct ascii_rules *rules, bytes32 bytes, uint32_t mask,
                            char *out) {
    for (size_t at = 0; at < sizeof bytes; at += 8, mask >>= 8) {
        __m128i places = _mm_loadu_si64(&rules->packings[mask & 0xff]);
        _mm_storeu_si64(out, _mm_shuffle_epi8(_mm_loadu_si64((char *)&bytes + at), places));
        out += __builtin_popcount(mask & 0xff);
    }
    return out;
}

AVX2 static const char *split_ascii_avx2(const struct ascii_rules *rules, const char *text,
                                         char **end) {
    const signed char lower_bit = rules->lower_bit, other_apostrophe = rules->other_apostrophe;
    const signed char capital_i = rules->capital_i, elides = rules->elides ? -1 : 0;
    char *out = *end;
    for (uint32_t carry = 0;; text += sizeof(bytes32)) {
        bytes32 before = (bytes32)load256(text - 1), bytes = (bytes32)load256(text);
        bytes32 after = (bytes32)load256(text + 1), letters = letters_of(bytes);
        bytes32 in_letters = letters_of(before) & letters_of(after) & (after != capital_i);
        bytes32 in_digits = digits_of(before) & digits_of(after);
        bytes32 apostrophes = (bytes == '\'') | (bytes == other_apostrophe);

        bytes32 keeps = letters | digits_of(bytes) |
                        ((apostrophes | (bytes == '.')) & (in_letters | in_digits)) |
                        (((bytes == ',') | (bytes == ';')) & in_digits);
        bytes32 stopping = (bytes < 0) | (bytes == '_') | (bytes == '@') | (bytes == '\n') |
                           (bytes == '\r') | (bytes == capital_i) | ((bytes == ':') & in_letters) |
                           (apostrophes & letters_of(before) & elides);
        keeps &= ~stopping;
        bytes = (bytes & ~apostrophes) | (apostrophes & '\'') | (letters & lower_bit);

        uint32_t stops = mask_of(stopping),
                 kept = mask_of(keeps) & (stops - 1) & ~stops; /* up to the first */
        out = pack(rules, (bytes & keeps) | (~keeps & ' '), kept | kept << 1 | carry, out);
        carry = kept >> 31;
        if (stops) {
            *end = out;
            return text + _tzcnt_u32(stops);
        }
    }
}
#endif

const char *split_ascii(const struct ascii_rules *rules, const char *text, char **end) {
    return FASTEST(split_ascii)(rules, text, end);
}

bool is_typeset_sign(const struct ascii_rules *rules, const char *at) {
    enum { EN_DASH = 0x93, EM_DASH, SINGLE_OPEN = 0x98, SINGLE_CLOSE };
    enum { DOUBLE_OPEN = 0x9c, DOUBLE_CLOSE, ELLIPSIS = 0xa6 };
    const uint8_t *bytes = (const uint8_t *)at;
    if (bytes[0] != 0xe2 || bytes[1] != 0x80) return false;
    enum kind before = rules->kinds[bytes[-1]], after = rules->kinds[bytes[SIGN_BYTES]];
    switch (after == STOPS && !is_line_end(at[SIGN_BYTES]) ? 0 : bytes[2]) {
    case EN_DASH:
    case EM_DASH:
    case DOUBLE_OPEN:
    case DOUBLE_CLOSE:
    case ELLIPSIS: return true;
    case SINGLE_OPEN:
    case SINGLE_CLOSE: return !rules->elides && action_of(before, APOSTROPHE, after, false) == DROP;
    default: return false;
    }
}
