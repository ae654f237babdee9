/* The character n-grams of a word: its runs of a few neighbouring characters, where the word's
 * start and end count as characters too. So `tea` has <te, <tea, <tea>, tea, tea> and ea>. */
#ifndef COOC_SUBWORDS_NGRAMS_H
#define COOC_SUBWORDS_NGRAMS_H

#include "common/base/word_list.h"

enum { LONGEST_NGRAM = 6 };

/* Only the n-grams within this many characters of a word's start or end are used, so that a very
 * long word takes no more time and memory than two words of this length. */
enum { EDGE_CHARACTERS = 32, MOST_NGRAMS = 2 * EDGE_CHARACTERS * LONGEST_NGRAM };

/* The length of the shortest n-grams that suit the first `count` words. */
unsigned shortest_ngram(const struct words *words, uint32_t count);

/* Writes a 64-bit hash of each n-gram, by position and then by length, and returns how many there
 * are. An n-gram that occurs twice is written twice. */
size_t hash_ngrams(struct word word, unsigned shortest, uint64_t hashes[MOST_NGRAMS]);

#endif
