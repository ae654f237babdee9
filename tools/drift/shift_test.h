/* Tests whether a word's mean context differs between the sides.
 *
 * The statistic estimates the squared distance between the sides' means from the dot products of
 * different samples, so that no sample's own noise adds to it. It is a permutation test: if the
 * sides do not differ, every assignment of the samples to sides is equally likely. The statistic's
 * mean, variance and third moment over all assignments are known exactly, and the p-value is the
 * tail of the gamma distribution that has the same three. So the test needs no random numbers. */
#ifndef COOC_DRIFT_SHIFT_TEST_H
#define COOC_DRIFT_SHIFT_TEST_H

#include "tools/drift/word_choice.h"

struct shift {
    double effect; /* the squared distance, over the sum of the two means' squared lengths */
    double low;    /* `effect`, less two standard deviations of its value under chance */
    double p;
};

/* The words that at least LEAST_SAMPLES samples of each side hold with a context, by id. */
struct word_choice testable_words(const struct study *study);

/* Returns the shift of each chosen word, for the caller to free. */
struct shift *test_shifts(const struct study *study, const struct word_choice *words);

/* The most memory that each thread takes in test_shifts(). */
size_t shift_test_bytes(size_t samples, size_t dimensions);

#endif
