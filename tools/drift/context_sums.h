/* Adds up the vectors of each word's contexts in each sample.
 *
 * The sums of all words would take too much memory, so they are made for a batch of words at a
 * time, by one pass through the text. Each sum is made by one thread, in doubles and in the text's
 * order. So its bits do not depend on the threads, the batches or the processor. */
#ifndef COOC_DRIFT_CONTEXT_SUMS_H
#define COOC_DRIFT_CONTEXT_SUMS_H

#include "tools/drift/word_choice.h"

/* It owns its values. */
struct context_sums {
    const struct study *study;
    const struct word_choice *choice;
    struct word_range batch;
    size_t capacity; /* in words */
    double *values;
};

/* Borrows both. There is no batch until the first context_sums_next(). */
struct context_sums context_sums_open(const struct study *study, const struct word_choice *choice);
void context_sums_close(struct context_sums *sums);

/* Makes the sums of the next batch. False after the last. */
bool context_sums_next(struct context_sums *sums);

/* The sum of a word's context vectors in a sample, as a row of context_vectors.h. The word must be
 * in the batch. */
static inline double *context_sum(const struct context_sums *sums, size_t sample, uint32_t word) {
    size_t row = sample * sums->capacity + (word - sums->batch.first);
    return sums->values + row * sums->study->vectors->row_size;
}

/* The total weight of those contexts: 0 if the word has none in the sample. */
static inline double context_weight(const struct context_sums *sums, size_t sample, uint32_t word) {
    return context_sum(sums, sample, word)[sums->study->vectors->dimensions];
}

#endif
