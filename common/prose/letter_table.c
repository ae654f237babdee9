#include "common/prose/letter_table.h"

#include "common/lexicon/token_scanner.h"
#include "common/prose/utf8.h"

#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

enum { KANA_LENGTH_MARK = 0x30fc };

struct letter_table letter_table_make(const struct style *style, struct bulk_rules *bulk) {
    return (struct letter_table){allocate_zeroed(LETTER_SLOTS, sizeof(uint32_t)),
                                 speller_make(style), bulk};
}

void letter_table_free(struct letter_table *table) {
    speller_free(&table->speller);
    free(table->letters);
}

static bool is_in_category(UChar32 character, uint32_t categories) {
    return U_GET_GC_MASK(character) & categories;
}

static bool is_chinese_or_kana(UChar32 character) {
    int32_t script = u_getIntPropertyValue(character, UCHAR_SCRIPT);
    return script == USCRIPT_HAN || script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA ||
           character == KANA_LENGTH_MARK;
}

static enum kind mark_kind(UChar32 character) {
    enum { SPACING_CLASS = 0, VIRAMA_CLASS = 9, ABOVE_CLASS = 230 };
    switch (u_getCombiningClass(character)) {
    case SPACING_CLASS: return VOWEL_SIGN;
    case VIRAMA_CLASS: return VIRAMA;
    case ABOVE_CLASS: return HARD; /* before these, Lithuanian lower-cases I in its own way */
    default: return ACCENT;
    }
}

/* Takes a character that normalising may join to the one before. In Bengali and the scripts of
 * southern India, some common vowel signs are also the second halves of others. */
static enum kind composing_kind(UChar32 character, const UNormalizer2 *form) {
    enum { SCRIPT_BLOCK = 128 };
    if (!is_in_category(character, U_GC_MC_MASK)) return HARD;
    UChar32 block = character - character % SCRIPT_BLOCK;
    for (UChar32 first = block; first < block + SCRIPT_BLOCK; first++)
        if (is_in_category(first, U_GC_L_MASK) && unorm2_composePair(form, first, character) >= 0)
            return HARD;
    return HALF_VOWEL;
}

static enum kind kind_by_word_break(UChar32 character) {
    enum { SIGNS = U_GC_P_MASK | U_GC_S_MASK | U_GC_Z_MASK | U_GC_CC_MASK };
    bool is_letter = is_in_category(character, U_GC_L_MASK);
    switch (u_getIntPropertyValue(character, UCHAR_WORD_BREAK)) {
    case U_WB_ALETTER: return is_letter ? LETTER : HARD;
    case U_WB_HEBREW_LETTER: return HEBREW_LETTER;
    case U_WB_NUMERIC: return u_isdigit(character) ? DIGIT : HARD;
    case U_WB_EXTEND: return is_in_category(character, U_GC_M_MASK) ? mark_kind(character) : HARD;
    case U_WB_MIDNUMLET: return character == u'’' ? APOSTROPHE : FULL_STOP;
    case U_WB_MIDNUM: return COMMA;
    case U_WB_MIDLETTER: return COLON;
    case U_WB_WSEGSPACE:
    case U_WB_OTHER: return is_in_category(character, SIGNS) ? OTHER : HARD;
    default: return HARD;
    }
}

/* Takes a character of prepared text. */
static enum kind kind_of(UChar32 character, const struct speller *speller) {
    const struct style *style = speller->style;
    enum { FIRST_HANGUL = 0xac00, LAST_HANGUL = 0xd7a3 };
    if (character < 0x80) return ascii_kind((char)character);
    if (character >= FIRST_HANGUL && character <= LAST_HANGUL) return HANGUL;
    if (is_chinese_or_kana(character))
        return is_in_category(character, U_GC_LO_MASK) || character == KANA_LENGTH_MARK ? IDEOGRAPH
                                                                                        : HARD;

    bool needs_dictionary =
        u_getIntPropertyValue(character, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT ||
        u_hasBinaryProperty(character, UCHAR_IDEOGRAPHIC);
    bool may_compose = u_getIntPropertyValue(character, UCHAR_NFC_QUICK_CHECK) != UNORM_YES;
    bool may_be_final_sigma = character == u'Σ' && !style->keep_case;
    bool may_elide = character == u'ʼ' && style->language.elisions;
    if (needs_dictionary || may_be_final_sigma || may_elide) return HARD;
    return may_compose ? composing_kind(character, speller->form) : kind_by_word_break(character);
}

static uint32_t make_entry(enum kind kind, UChar spelling) {
    uint8_t bytes[U8_MAX_LENGTH] = {0};
    uint32_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, spelling);
    return load32(bytes) | (uint32_t)kind << KIND_SHIFT | size << SIZE_SHIFT;
}

static uint32_t entry_of(struct speller *speller, struct word text) {
    enum { REPLACEMENT_CHARACTER = 0xfffd };
    const char *at = text.text;
    UChar32 character = utf8_next(&at, at + text.size);
    if (character == REPLACEMENT_CHARACTER) return make_entry(HARD, ' ');
    if (character == u'…') return make_entry(OTHER, ' '); /* even when folded to three stops */

    struct span prepared = prepare_text(speller, text, NULL);
    if (prepared.size != 1) return make_entry(HARD, ' ');
    enum kind kind = kind_of(prepared.units[0], speller);
    if (kind == IDEOGRAPH && prepared.units[0] != character) kind = HARD;
    struct span spelling = spell_word(speller, prepared);
    return make_entry(spelling.size == 1 ? kind : HARD, spelling.units[0]);
}

/* Teaches split_bulk() the character, if it can take it. Returns whether it may start there. */
static bool teach_bulk(struct bulk_rules *bulk, struct word text, uint32_t letter) {
    enum kind kind = letter_kind(letter);
    if (text.size == 1) return bulk->kinds[(uint8_t)text.text[0]] != HARD && !is_joining_sign(kind);
    if (!words_equal(text, (struct word){(char *)&letter, letter_size(letter)})) return false;
    if (kind == LETTER || kind == HEBREW_LETTER) return bulk_rules_learn(bulk, text, false);
    if (kind == VOWEL_SIGN || kind == VIRAMA) bulk_rules_learn(bulk, text, true);
    return false;
}

uint32_t letter_fill(struct letter_table *table, uint32_t index) {
    size_t size = index > UINT16_MAX ? 3 : index > UINT8_MAX ? 2 : 1;
    uint32_t bytes = __builtin_bswap32(size == 3 ? index + INDEX_GAP : index);
    struct word text = {(char *)&bytes + sizeof bytes - size, size};
    uint32_t letter = entry_of(&table->speller, text);
    table->letters[index] = letter | (teach_bulk(table->bulk, text, letter) ? STARTS_BULK : 0);
    return table->letters[index];
}

const char *ideographs_end(struct letter_table *table, const char *text) {
    const char *end = text;
    enum kind kind;
    for (const char *next = end; (kind = letter_kind(next_letter(table, &next))) == IDEOGRAPH;)
        end = next;
    bool may_join = kind == HARD ? !is_line_end(*end) : is_mark(kind);
    return may_join ? text : end;
}
