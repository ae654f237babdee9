/* Unicode's rules for word boundaries, as a table for the fast splitters. What is done with a
 * character depends only on its kind and on the kinds of its two neighbours. */
#ifndef COOC_PROSE_WORD_RULES_H
#define COOC_PROSE_WORD_RULES_H

#include "common/prose/style.h"

enum kind {
    OTHER, /* a space or a sign that only parts words */
    LETTER,
    HEBREW_LETTER, /* a quotation mark after it may belong to the word */
    DIGIT,
    HANGUL,     /* a syllable, which forms a word with other syllables alone */
    VOWEL_SIGN, /* a mark that belongs to the letter before it */
    HALF_VOWEL, /* a vowel sign that normalising may merge with the one before it */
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

/* An action is a mask of these: keep the character, end the word, or leave it to a slower
 * splitter. */
enum { KEEPS = 1, ENDS_WORD = 2 /* before this character */, STOPS = 4 };

_Static_assert(KINDS == 16, "a kind fills four bits");

static inline bool is_mark(enum kind kind) { return kind >= VOWEL_SIGN && kind <= ACCENT; }

/* Whether a character of this kind can lie inside a word, though not at its edge. */
static inline bool is_joining_sign(enum kind kind) {
    return kind >= APOSTROPHE && kind <= DOUBLE_QUOTE;
}

struct word_rules {
    /* Indexed by the kinds of the previous, the current and the next character, as digits in base
     * KINDS. */
    uint8_t actions[KINDS * KINDS * KINDS];
};

void word_rules_make(struct word_rules *rules, const struct style *style);

/* Moves the window on by one character. */
static inline size_t slide_window(size_t window, enum kind next) {
    return (window * KINDS + next) % (KINDS * KINDS * KINDS);
}

/* Takes an ASCII character as it stands after folding. */
enum kind ascii_kind(char byte);

#endif
