/* Splits the bulk of most texts into words as ICU would, 32 bytes at a time, and stops at anything
 * else. The bulk is ordinary ASCII, and the letters and vowel signs below U+1000 that are their
 * own spelling. Those have two bytes in UTF-8, or E0 and two more. */
#ifndef COOC_PROSE_BULK_SPLITTER_H
#define COOC_PROSE_BULK_SPLITTER_H

#include "common/prose/word_rules.h"

enum { BULK_SLACK = 64 };

struct byte_set {
    uint8_t members[16]; /* by their last four bits; 0x80 where there is none */
};

struct bulk_rules {
    /* For a byte at a time. */
    const struct word_rules *words;
    uint8_t kinds[256];
    uint8_t spellings[256][2]; /* a space if the byte is dropped, and its spelling if it is kept */

    /* For many at once. */
    signed char lower_bit; /* or 0 */
    struct byte_set apostrophes, join_letters, join_digits;
    struct byte_set stops, stop_after_letter, stop_after_learnt;
    uint64_t packings[256]; /* for each mask of eight bytes, the places of those that it keeps */

    /* A character has been learnt if the entries for its last two bytes share a bit. A bit stands
     * for the letters, or for the marks, among 64 characters; eight are enough for most texts. */
    uint8_t by_next_to_last[64], by_last[64];
    uint8_t used_bits, mark_bits;
};

/* Borrows `words`. */
void bulk_rules_make(struct bulk_rules *rules, const struct word_rules *words,
                     const struct style *style);

/* Adds such a letter, or a mark that may follow any other. False if that cannot be done. */
bool bulk_rules_learn(struct bulk_rules *rules, struct word character, bool as_mark);

/* Splits from `text` up to a character that it cannot take, and returns that place. It stops
 * wherever the word rules say STOPS, and in other places too.
 * Each word is written at *end, which moves on, with a space after it. BULK_SLACK more bytes than
 * it passes must be there to read, and to write.
 *
 * The byte before `text` must be ASCII, unless the first character is a letter, a digit or of the
 * kind OTHER. A full stop or apostrophe between a letter and the character at which it stops may or
 * may not have been written. */
const char *split_bulk(const struct bulk_rules *rules, const char *text, char **end);

#endif
