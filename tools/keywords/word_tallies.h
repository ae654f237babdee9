/* Counts every word in every sample, and keeps the few sums that the test needs of those counts. */
#ifndef COOC_KEYWORDS_WORD_TALLIES_H
#define COOC_KEYWORDS_WORD_TALLIES_H

#include "common/compare/samples.h"

/* The sums are exact, so the order in which threads finish their samples does not matter. */
struct word_tally {
    uint64_t counts[SIDES];
    uint128 squares;  /* the sum over samples of its count squared */
    uint128 products; /* the sum over samples of its count times the sample's tokens */
};

/* Returns a tally for each word of the vocabulary, for the caller to free. */
struct word_tally *tally_words(const struct samples *samples, const struct vocabulary *vocabulary);

#endif
