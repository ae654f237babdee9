/* Tests whether a word is more frequent on one side.
 *
 * The log-likelihood ratio G² takes tokens to be independent, but words come in bursts. So it is
 * divided by the word's burstiness, as Rao and Scott do for clustered samples: the variance of the
 * word's counts among all the samples, over the variance that independent tokens would give. */
#ifndef COOC_KEYWORDS_KEYNESS_H
#define COOC_KEYWORDS_KEYNESS_H

#include "tools/keywords/word_tallies.h"

/* The first two are negative if the word leans to the second side. */
struct keyness {
    double log_ratio, llr, p;
};

/* Returns the keyness of each word, for the caller to free. */
struct keyness *test_words(const struct samples *samples, const struct word_tally *tallies,
                           size_t words);

#endif
