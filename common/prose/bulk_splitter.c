#include "common/prose/bulk_splitter.h"

#include "common/base/simd.h"

/* The ASCII bytes of these kinds, of which no two may end in the same four bits. */
static struct byte_set set_of(const struct bulk_rules *rules, unsigned kinds) {
    struct byte_set set;
    memset(&set, 0x80, sizeof set);
    for (uint8_t byte = 0; byte < 0x80; byte++)
        if (kinds >> rules->kinds[byte] & 1) set.members[byte % 16] = byte;
    return set;
}

static enum kind kind_of(int byte, const struct style *style) {
    if (byte >= 0x80 || (byte == 'I' && style->language.has_dotless_i)) return HARD;
    return byte == '`' && style->fold ? APOSTROPHE : ascii_kind((char)byte);
}

void bulk_rules_make(struct bulk_rules *rules, const struct word_rules *words,
                     const struct style *style) {
    *rules = (struct bulk_rules){.words = words, .lower_bit = style->keep_case ? 0 : ' '};
    for (int byte = 0; byte < 256; byte++) {
        enum kind kind = kind_of(byte, style);
        rules->kinds[byte] = (uint8_t)kind;
        rules->spellings[byte][0] = ' ';
        rules->spellings[byte][KEEPS] = (uint8_t)(kind == LETTER       ? byte | rules->lower_bit
                                                  : kind == APOSTROPHE ? '\''
                                                                       : byte);
        for (unsigned place = 8; place-- > 0;)
            if (byte >> place & 1) rules->packings[byte] = rules->packings[byte] << 8 | place;
    }
    rules->apostrophes = set_of(rules, 1 << APOSTROPHE);
    rules->join_letters = set_of(rules, 1 << APOSTROPHE | 1 << FULL_STOP);
    rules->join_digits = set_of(rules, 1 << APOSTROPHE | 1 << FULL_STOP | 1 << COMMA);
    rules->stops = set_of(rules, 1 << HARD);
    rules->stop_after_letter = set_of(rules, style->language.elisions ? 1 << APOSTROPHE : 0);
    rules->stop_after_learnt = set_of(rules, 1 << APOSTROPHE | 1 << DOUBLE_QUOTE); /* for Hebrew */
}

/* Only the AVX2 form takes these. They make Greek, Arabic and French twice as fast, and Hindi 1.4
 * times. */
bool bulk_rules_learn(struct bulk_rules *rules, struct word character, bool as_mark) {
    if (simd_level < SIMD_AVX2 || (uint8_t)character.text[0] > 0xe0) return false;
    const char *last = character.text + character.size - 1;
    uint8_t *bits = &rules->by_next_to_last[last[-1] & 0x3f];
    uint8_t bit = *bits & (as_mark ? rules->mark_bits : (uint8_t)~rules->mark_bits);
    if (!bit) bit = (uint8_t)(rules->used_bits + 1); /* or 0, once all are used */
    rules->used_bits |= bit;
    rules->mark_bits |= as_mark ? bit : 0;
    *bits |= bit;
    rules->by_last[*last & 0x3f] |= bit;
    return bit;
}

/* Every byte is stored, but the output moves on only for a word's bytes and the one after, so that
 * no branch depends on where words end. */
static const char *split_bulk_portable(const struct bulk_rules *rules, const char *text,
                                       char **end) {
    const uint8_t *at = (const uint8_t *)text, *actions = rules->words->actions;
    uint8_t *out = (uint8_t *)*end;
    size_t window = rules->kinds[at[0]], kept = 0;
    for (;; at++) {
        window = window * KINDS + rules->kinds[at[1]];
        size_t action = actions[window % sizeof rules->words->actions], keeps = action & KEEPS;
        if (action & STOPS) break;
        *out = rules->spellings[at[0]][keeps];
        out += keeps | kept;
        kept = keeps;
    }
    *out = ' ';
    *end = (char *)out + kept;
    return (const char *)at;
}

#ifdef __x86_64__
/* A comparison of these gives all ones in each byte where it holds. */
typedef signed char bytes32 __attribute__((vector_size(32)));

AVX2 SPECIALISED bytes32 load_bytes(const char *at) { return (bytes32)load256(at); }
AVX2 SPECIALISED uint32_t mask_of(bytes32 bytes) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)bytes);
}

/* Takes `high` in the bytes where `chooser` has the bit in that place. */
AVX2 SPECIALISED bytes32 choose(bytes32 low, bytes32 high, bytes32 chooser, int place) {
    __m256i top = place == 7 ? (__m256i)chooser : _mm256_slli_epi16((__m256i)chooser, 7 - place);
    return (bytes32)_mm256_blendv_epi8((__m256i)low, (__m256i)high, top);
}

/* Looks up the last four bits of each ASCII byte. Other bytes give 0. */
AVX2 SPECIALISED bytes32 look_up16(const uint8_t table[16], bytes32 bytes) {
    __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (bytes32)_mm256_shuffle_epi8(twice, (__m256i)bytes);
}

/* Looks up the last six bits of each byte. */
AVX2 SPECIALISED bytes32 look_up64(const uint8_t table[64], bytes32 bytes) {
    bytes32 low = bytes & 15;
    return choose(choose(look_up16(table, low), look_up16(table + 16, low), bytes, 4),
                  choose(look_up16(table + 32, low), look_up16(table + 48, low), bytes, 4), bytes,
                  5);
}

AVX2 SPECIALISED bytes32 is_in(const struct byte_set *set, bytes32 bytes) {
    return look_up16(set->members, bytes) == bytes;
}

/* Moving the range to the bottom of the signed bytes leaves one comparison to make. */
AVX2 SPECIALISED bytes32 is_between(bytes32 bytes, int first, int last) {
    __m256i moved = _mm256_add_epi8((__m256i)bytes, _mm256_set1_epi8((char)(128 - first)));
    return (bytes32)_mm256_cmpgt_epi8(_mm256_set1_epi8((char)(last - first - 127)), moved);
}

/* With `is_wide`, every byte beyond ASCII passes for a part of a letter. */
AVX2 SPECIALISED bytes32 letters_of(bytes32 bytes, bool is_wide) {
    bytes32 letters = is_between(bytes | ' ', 'a', 'z');
    return is_wide ? letters | (bytes < 0) : letters;
}

AVX2 SPECIALISED bytes32 digits_of(bytes32 bytes) { return is_between(bytes, '0', '9'); }

/* A bit for each byte of the learnt characters that start in the 32 at `text`. A mark counts only
 * after a byte beyond ASCII, which is that of a letter or a mark if the splitter has passed it. */
AVX2 SPECIALISED uint64_t learnt_bytes(const struct bulk_rules *rules, const char *text) {
    bytes32 first = load_bytes(text), second = load_bytes(text + 1);
    bytes32 has_three = first == (signed char)0xe0;
    bytes32 next_to_last = choose(first, second, has_three, 7);
    bytes32 last = choose(second, load_bytes(text + 2), has_three, 7);
    bytes32 is_well_formed =
        choose(is_between(first, 0xc0, 0xdf), is_between(second, 0xa0, 0xbf), has_three, 7) &
        is_between(last, 0x80, 0xbf);
    bytes32 barred = (load_bytes(text - 1) >= 0) & (signed char)rules->mark_bits;
    bytes32 bits =
        look_up64(rules->by_next_to_last, next_to_last) & look_up64(rules->by_last, last);
    uint64_t starts = mask_of(is_well_formed & ((bits & ~barred) != 0));
    return starts | starts << 1 | (starts & mask_of(has_three)) << 2;
}

/* Writes the bytes that the mask keeps, eight at a time. */
AVX2 SPECIALISED char *pack(const struct bulk_rules *rules, bytes32 bytes, uint32_t mask,
                            char *out) {
    __m128i halves[] = {_mm256_castsi256_si128((__m256i)bytes),
                        _mm256_extracti128_si256((__m256i)bytes, 1)};
    for (size_t part = 0; part < 4; part++, mask >>= 8) {
        __m128i half = halves[part / 2], eight = part % 2 ? _mm_unpackhi_epi64(half, half) : half;
        _mm_storeu_si64(out,
                        _mm_shuffle_epi8(eight, _mm_loadu_si64(&rules->packings[mask & 0xff])));
        out += __builtin_popcount(mask & 0xff);
    }
    return out;
}

/* What one step hands on to the next. */
struct progress {
    char *out;
    uint32_t in_word; /* 1 if the step ended inside one */
    uint32_t learnt;  /* a bit for each byte of its last character that lies beyond it */
};

/* Splits 32 bytes up to the first stop, and returns a bit for each stop. `is_wide` must be true if
 * any of them, or the byte on either side, is beyond ASCII. */
AVX2 SPECIALISED uint32_t split_step(const struct bulk_rules *rules, const char *text, bool is_wide,
                                     struct progress *progress) {
    bytes32 before = load_bytes(text - 1), bytes = load_bytes(text), after = load_bytes(text + 1);
    bytes32 in_letters = letters_of(before, is_wide) & letters_of(after, is_wide);
    bytes32 keeps = letters_of(bytes, is_wide) | digits_of(bytes) |
                    (is_in(&rules->join_letters, bytes) & in_letters) |
                    (is_in(&rules->join_digits, bytes) & digits_of(before) & digits_of(after));
    uint32_t stops = mask_of(is_in(&rules->stops, bytes) | ((bytes == ':') & in_letters) |
                             (is_in(&rules->stop_after_letter, bytes) & letters_of(before, false)));
    if (is_wide) {
        uint64_t learnt = learnt_bytes(rules, text) | progress->learnt;
        stops |= mask_of(bytes) & ~(uint32_t)learnt;
        stops |= mask_of(is_in(&rules->stop_after_learnt, bytes) & before);
        progress->learnt = (uint32_t)(learnt >> 32);
    }

    bytes32 spelt = choose(bytes | (letters_of(bytes, false) & rules->lower_bit),
                           (bytes32){0} + '\'', is_in(&rules->apostrophes, bytes), 7);
    uint32_t kept = mask_of(keeps) & (stops - 1) & ~stops;
    progress->out = pack(rules, choose((bytes32){0} + ' ', spelt, keeps, 7),
                         kept | kept << 1 | progress->in_word, progress->out);
    progress->in_word = kept >> 31;
    return stops;
}

AVX2 static const char *split_bulk_avx2(const struct bulk_rules *rules, const char *text,
                                        char **end) {
    struct progress progress = {.out = *end};
    uint32_t stops;
    for (;; text += sizeof(bytes32)) {
        bool is_wide = mask_of(load_bytes(text - 1) | load_bytes(text + 1));
        stops = is_wide ? split_step(rules, text, true, &progress)
                        : split_step(rules, text, false, &progress);
        if (stops) break;
    }
    if (progress.out > *end) progress.out[-1] = ' '; /* the byte at the stop may stand there */
    *end = progress.out;
    return text + _tzcnt_u32(stops);
}
#endif

const char *split_bulk(const struct bulk_rules *rules, const char *text, char **end) {
    return FASTEST(split_bulk)(rules, text, end);
}
