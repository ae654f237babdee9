/* Finds the ids of a list of words that keeps growing. For a list that stays as it is,
 * word_index.h is several times faster. */
#ifndef COOC_LEXICON_WORD_SET_H
#define COOC_LEXICON_WORD_SET_H

#include "common/base/word_list.h"

/* To start, set `words`, which it borrows, and zero the rest. */
struct word_set {
    struct words *words;
    uint64_t *slots; /* 32 bits of a word's hash | 32 bits: its id plus 1 */
    size_t slot_count;
    uint32_t indexed; /* how many of the words are in the slots */
};

/* The most that it takes for each word. */
enum { WORD_SET_BYTES = 4 * sizeof(uint64_t) };

/* Appends those of the `others` that the list lacks. Returns the id that each of them has in the
 * list, for the caller to free. */
uint32_t *word_set_add(struct word_set *set, const struct words *others);
void word_set_free(struct word_set *set);

#endif
