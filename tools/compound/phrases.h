/* A list of phrases, as a tree of their words. Any thread may search it. */
#ifndef COOC_COMPOUND_PHRASES_H
#define COOC_COMPOUND_PHRASES_H

#include "common/lexicon/word_index.h"

/* It owns all that it points to, and must not be moved. */
struct phrases {
    struct words words; /* of all the phrases, each once */
    struct word_index *index;
    size_t longest; /* in words */

    /* A hash table of the tree's edges. A first word's id is its node. */
    struct edge {
        uint32_t from, word, to; /* `to` is 0 in an empty slot */
        bool ends_phrase;
    } * edges;
    unsigned edge_bits;

    /* Bits for each slot, set by the hashes of first edges. Most tokens start no phrase, and this
     * says so from the cache, with no branch. */
    uint16_t *filter;
};

/* A bad line is a failure that names it. */
void phrases_read(struct phrases *phrases, const char *path);
void phrases_free(struct phrases *phrases);

/* For each of `count` tokens, how many the longest phrase that starts there takes; 1 if there is
 * none. The tokens are ids among the phrases' words, and NO_WORD comes at some point after them. */
void phrase_lengths(const struct phrases *phrases, const uint32_t *ids, size_t count,
                    uint32_t *lengths);

#endif
