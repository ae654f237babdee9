/* Finds the phrases of a list in a text, in time that is linear in the text however the phrases
 * overlap. Any thread may search.
 *
 * Text and phrases are ids as in id_frame.h, so no phrase holds a gap or a break. Phrases are
 * numbered from 1, and 0 stands for none. */
#ifndef COOC_LEXICON_PHRASE_MATCHER_H
#define COOC_LEXICON_PHRASE_MATCHER_H

#include "common/lexicon/word_index.h"

struct phrase {
    uint32_t size;    /* in tokens */
    uint32_t shorter; /* the longest other phrase with which this one starts */
    uint32_t first;   /* the first phrase with the same tokens; duplicates are not found */
};

/* It owns its arrays. */
struct phrase_matcher {
    struct phrase *phrases;
    size_t longest; /* the size of the longest, and at least 1 */

    /* The module's own. */
    uint32_t id_count;
    uint32_t *singles; /* by id: the phrase that is just that token */
    struct phrase_node *nodes;
    uint16_t *filter;
    unsigned node_bits;
};

/* `ids` has the tokens of each phrase in turn, and all are below `id_count`. No size is 0. */
void phrase_matcher_build(struct phrase_matcher *matcher, const uint32_t *ids,
                          const uint32_t *sizes, size_t count, uint32_t id_count);
void phrase_matcher_free(struct phrase_matcher *matcher);

/* Fills the empty list `words` with the distinct tokens. Returns each token's id in that list, for
 * the caller to free. */
uint32_t *number_tokens(struct words *words, const struct words *tokens);

struct phrase_match {
    uint32_t start, phrase;
};

/* Finds the longest phrase of two or more tokens that starts at each position. `room` is an array
 * of `count` items. The matches are written in order at its end, and a pointer to the first is
 * returned. */
struct phrase_match *find_phrases(const struct phrase_matcher *matcher, const uint32_t *ids,
                                  size_t count, struct phrase_match *room);

/* A phrase of one token needs no search. */
static inline uint32_t single_phrase(const struct phrase_matcher *matcher, uint32_t id) {
    return matcher->singles[id];
}

#endif
