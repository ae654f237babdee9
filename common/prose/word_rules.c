#include "common/prose/word_rules.h"

#include "common/lexicon/token_scanner.h"

/* Releases of ICU differ on "@", and "_" joins anything. */
enum kind ascii_kind(char byte) {
    if (byte == '_' || byte == '@' || is_line_end(byte)) return HARD;
    if ((byte | ' ') >= 'a' && (byte | ' ') <= 'z') return LETTER;
    if (byte >= '0' && byte <= '9') return DIGIT;
    switch (byte) {
    case '\'': return APOSTROPHE;
    case '.': return FULL_STOP;
    case ',':
    case ';': return COMMA;
    case ':': return COLON;
    case '"': return DOUBLE_QUOTE;
    default: return OTHER;
    }
}

static bool is_letter(enum kind kind) { return kind == LETTER || kind == HEBREW_LETTER; }

static unsigned action_of(enum kind before, enum kind kind, enum kind after, bool elides) {
    bool after_letter = is_letter(before) || is_mark(before);
    bool after_hebrew = before == HEBREW_LETTER || is_mark(before); /* a mark could be on one */
    bool in_letters = after_letter && is_letter(after);
    bool in_digits = before == DIGIT && after == DIGIT;
    unsigned drop = after_letter || before == DIGIT || before == HANGUL ? ENDS_WORD : 0;
    unsigned stop = drop | STOPS;
    switch (kind) {
    case LETTER:
    case HEBREW_LETTER:
    case DIGIT: return before == HANGUL ? ENDS_WORD | KEEPS : KEEPS;
    case HANGUL: return before == HANGUL ? KEEPS : drop | KEEPS;
    case VOWEL_SIGN: return after_letter ? KEEPS : stop;
    case HALF_VOWEL: return is_letter(before) ? KEEPS : stop;
    case VIRAMA: return after_letter && before != ACCENT ? KEEPS : stop;
    case ACCENT: return after_letter && before != ACCENT && before != VIRAMA ? KEEPS : stop;
    case APOSTROPHE:
        if (after_hebrew || (after_letter && elides)) return stop;
        return in_letters || in_digits ? KEEPS : drop;
    case FULL_STOP: return in_letters || in_digits ? KEEPS : drop;
    case COMMA: return in_digits ? KEEPS : drop;
    case COLON: return in_letters ? stop : drop;
    case DOUBLE_QUOTE: return after_hebrew ? stop : drop;
    case OTHER: return drop;
    default: return stop;
    }
}

void word_rules_make(struct word_rules *rules, const struct style *style) {
    for (unsigned window = 0; window < sizeof rules->actions; window++)
        rules->actions[window] = (uint8_t)action_of(window / KINDS / KINDS, window / KINDS % KINDS,
                                                    window % KINDS, style->language.elisions);
}
