/* Finds the contexts that account for most of a word's shift.
 *
 * The difference between the sides' means is a sum over the word's contexts: each one's vector,
 * times how much greater its share is on the first side than on the second. A context's part in the
 * shift is the dot product of its term with the whole difference. */
#ifndef COOC_DRIFT_EXPLANATION_H
#define COOC_DRIFT_EXPLANATION_H

#include "tools/drift/word_choice.h"

enum { SHOWN_CONTEXTS = 5 };

/* The ids of the contexts that contribute most, each listed under the side on which its share is
 * greater. */
struct explanation {
    uint32_t ids[SIDES][SHOWN_CONTEXTS];
    uint32_t counts[SIDES];
};

/* Returns the explanation of each chosen word, for the caller to free. */
struct explanation *explain_shifts(const struct study *study, const struct word_choice *words);

/* The memory that each thread takes for each word of the vocabulary, in addition to
 * `list_bytes`. */
enum { EXPLANATION_THREAD_BYTES = 40 };

#endif
