/* Counts the tokens that the vocabulary lacks, and warns if they look like a mistake. */
#ifndef COOC_ENCODE_UNKNOWN_WORDS_H
#define COOC_ENCODE_UNKNOWN_WORDS_H

#include "common/lists/vocabulary.h"

enum { EXAMPLE_BYTES = 31, CANDIDATES = 128 };

/* A zeroed struct has seen nothing. */
struct unknown_words {
    uint64_t tokens, unknown;        /* all tokens, and those among them */
    char example[EXAMPLE_BYTES + 1]; /* the first unknown token that fits */

    /* Each holds the majority of the tokens whose hash leads to it, if there is one, and its lead.
     */
    struct candidate {
        uint64_t lead;
        char word[EXAMPLE_BYTES + 1];
    } candidates[CANDIDATES];
};

/* Notes one of them. The caller keeps the two counts. */
void unknown_words_note(struct unknown_words *words, struct word token);

/* `from` is of later text. */
void unknown_words_add(struct unknown_words *to, const struct unknown_words *from);

void unknown_words_warn(const struct unknown_words *words, const struct vocabulary *vocabulary,
                        const char *vocabulary_name, bool leaves_gaps);

#endif
