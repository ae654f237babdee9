/* Counts the tokens that the vocabulary lacks, and warns if they look like a mistake. */
#ifndef COOC_ENCODE_UNKNOWN_WORDS_H
#define COOC_ENCODE_UNKNOWN_WORDS_H

#include "common/lists/vocabulary.h"

enum { EXAMPLE_BYTES = 31, CANDIDATES = 128 };

/* A zeroed struct has seen nothing. */
struct unknown_words {
    uint64_t tokens, unknown;        /* the numbers of all tokens, and of unknown ones */
    char example[EXAMPLE_BYTES + 1]; /* the first unknown token that fits */

    /* Finds a frequent unknown word for the warning. Tokens are divided among the candidates by
     * their hash, and each candidate runs Boyer and Moore's majority vote. */
    struct candidate {
        uint64_t lead;
        char word[EXAMPLE_BYTES + 1];
    } candidates[CANDIDATES];
};

/* Records an unknown token. The caller updates `tokens` and `unknown` itself. */
void unknown_words_note(struct unknown_words *words, struct word token);

/* Merges `from`, which describes later text, into `to`. */
void unknown_words_add(struct unknown_words *to, const struct unknown_words *from);

void unknown_words_warn(const struct unknown_words *words, const struct vocabulary *vocabulary,
                        const char *vocabulary_name, bool leaves_gaps);

#endif
