/* The words that subwords writes, and their frequencies: the input's words, and then those added.
 */
#ifndef COOC_SUBWORDS_OUTPUT_WORDS_H
#define COOC_SUBWORDS_OUTPUT_WORDS_H

#include "common/format/header.h"

/* Gives the header the frequencies in a vocabulary file, in place of any that it has. */
void read_frequencies(struct header *header, const char *path);

/* Appends the words of a list that the header lacks, with frequencies of 0. */
void add_words(struct header *header, const char *path);

/* The frequency of each of the header's words, for the caller to free. If it has none, those of its
 * first `known` words are estimated from their order, with a warning by `name`. */
double *word_frequencies(const struct header *header, uint32_t known, const char *name);

#endif
