/* Reads a vocabulary or a stop list into a list of words with an index. entries.h says what the
 * file may hold. */
#ifndef COOC_LISTS_VOCABULARY_H
#define COOC_LISTS_VOCABULARY_H

#include "common/lexicon/word_index.h"
#include "common/text/text_reader.h"

/* Zeroed fields give a plain vocabulary. */
struct vocabulary_rules {
    const char *counts_for; /* if each line needs a count: the flag that requires it */
    const char *lines_for;  /* if blank lines would shift the ids: the flag that forbids them */

    /* Set for a list that only selects words, such as a stop list. Comments, phrases and scores are
     * skipped, and a word may be repeated: look-ups find the first. */
    bool chooses;
};

/* Owns all that it points to. The index points back into it, so it must not be moved. */
struct vocabulary {
    struct words words;
    uint64_t *counts; /* one a word: 0 where the line gives none */
    struct word_index *index;
};

/* Fills `vocabulary` from a path, or "-". */
void vocabulary_read(struct vocabulary *vocabulary, const char *path,
                     struct vocabulary_rules rules);

/* Takes a zeroed struct too. */
void vocabulary_free(struct vocabulary *vocabulary);

#endif
