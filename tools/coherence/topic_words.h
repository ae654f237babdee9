/* Finds a topic's words in a row, as MALLET, gensim, scikit-learn's examples and data frames write
 * them: after any label or weight, and without the weights of the words. */
#ifndef COOC_COHERENCE_TOPIC_WORDS_H
#define COOC_COHERENCE_TOPIC_WORDS_H

#include "common/lists/layout.h"

/* Adds the row's words to `words`. It changes the row's fields. */
void add_topic_words(struct words *words, struct row *row, const struct layout *layout);

#endif
