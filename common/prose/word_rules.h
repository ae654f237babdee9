/* Unicode's rules for word boundaries, for the ordinary characters that the fast splitters take.
 * What becomes of a character depends only on its kind and on the kinds of its two neighbours. */
#ifndef COOC_PROSE_WORD_RULES_H
#define COOC_PROSE_WORD_RULES_H

#include "common/prose/style.h"

enum kind {
    OTHER, /* a space or a sign that only parts words */
    LETTER,
    HEBREW_LETTER, /* a quotation mark after one may belong to the word */
    DIGIT,
    HANGUL,     /* a syllable, which forms a word with other syllables alone */
    VOWEL_SIGN, /* a mark that belongs to the letter before it */
    HALF_VOWEL, /* the same, but normalising may join it to a vowel sign before it */
    VIRAMA,     /* a mark that normalising may swap with an accent */
    ACCENT,     /* a mark that normalising may swap with a virama or another accent */
    APOSTROPHE, /* joins two letters or two digits, and may end an elided word */
    FULL_STOP,  /* joins two letters or two digits */
    COMMA,      /* joins two digits */
    COLON,      /* joins two letters in some releases of ICU */
    DOUBLE_QUOTE,
    IDEOGRAPH, /* or kana: ICU's dictionary splits a run of these */
    HARD,      /* a line end, or a character that needs all of ICU */
    KINDS
};

/* An action is a set of these. */
enum { KEEPS = 1, ENDS_WORD = 2 /* before this character */, STOPS = 4 };

_Static_assert(KINDS == 16, "a kind fills four bits");

static inline bool is_mark(enum kind kind) { return kind >= VOWEL_SIGN && kind <= ACCENT; }

/* Whether a character of this kind can lie inside a word, though not at its edge. */
static inline bool is_joining_sign(enum kind kind) {
    return kind >= APOSTROPHE && kind <= DOUBLE_QUOTE;
}

struct word_rules {
    uint8_t actions[KINDS * KINDS * KINDS]; /* by a window on three kinds, the earliest highest */
};

void word_rules_make(struct word_rules *rules, const struct style *style);

/* Moves the window on by one character. */
static inline size_t slide_window(size_t window, enum kind next) {
    return (window * KINDS + next) % (KINDS * KINDS * KINDS);
}

/* Takes an ASCII character as it stands after folding. */
enum kind ascii_kind(char byte);

#endif
