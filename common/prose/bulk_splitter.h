/* The fastest word splitter. It gives ICU's result, 32 bytes at a time, and stops at any character
 * that it cannot handle.
 *
 * It handles ordinary ASCII, and it can learn letters and vowel signs below U+1000 that need no
 * case folding or normalising. In UTF-8 those have two bytes, or three that start with E0. */
#ifndef COOC_PROSE_BULK_SPLITTER_H
#define COOC_PROSE_BULK_SPLITTER_H

#include "common/prose/word_rules.h"

enum { BULK_SLACK = 64 };

struct byte_set {
    uint8_t members[16]; /* indexed by a byte's low four bits; 0x80 for no member */
};

struct bulk_rules {
    /* Tables for the portable form, which takes a byte at a time. */
    const struct word_rules *words;
    uint8_t kinds[256];
    uint8_t spellings[256][2]; /* what to write for a byte if it is dropped, and if it is kept */

    /* Tables for the AVX2 form. */
    signed char lower_bit; /* the bit that lower-cases a letter; 0 to keep case */
    struct byte_set apostrophes, join_letters, join_digits;
    struct byte_set stops, stop_after_letter, stop_after_learnt;
    uint64_t packings[256]; /* for each 8-bit mask, the indices of its set bits */

    /* The set of learnt characters. A character is in it if the entries for its last two bytes
     * share a bit. Each bit stands for the letters, or for the marks, of one block of 64 code
     * points. Eight bits are enough for most texts. */
    uint8_t by_next_to_last[64], by_last[64];
    uint8_t used_bits, mark_bits;
};

/* Borrows `words`. */
void bulk_rules_make(struct bulk_rules *rules, const struct word_rules *words,
                     const struct style *style);

/* Adds a letter to the learnt set or, with `as_mark`, a combining mark that may follow any letter
 * or mark. Returns false if it cannot be added. */
bool bulk_rules_learn(struct bulk_rules *rules, struct word character, bool as_mark);

/* Splits from `text` up to a character that it cannot handle, and returns that position. It stops
 * at least wherever the word rules say STOPS. Each word is written at *end, which moves on, with a
 * space after it. It may read and write up to BULK_SLACK bytes beyond those that it uses.
 *
 * The byte before `text` must be ASCII, unless the first character is a letter, a digit or of the
 * kind OTHER. A full stop or apostrophe between a letter and the character at which it stops may or
 * may not have been written. */
const char *split_bulk(const struct bulk_rules *rules, const char *text, char **end);

#endif
