/* Groups words into families: for each n-gram, the words that have it. */
#ifndef COOC_SUBWORDS_FAMILIES_H
#define COOC_SUBWORDS_FAMILIES_H

#include "common/base/word_list.h"

/* The words below `known` are the input's, and the rest are added. Only known words count towards a
 * family's size, so adding words changes nothing for them. It owns its arrays. */
struct families {
    const struct words *words; /* borrowed */
    uint32_t known;
    unsigned shortest; /* the length of the shortest n-grams */

    /* All the words' n-grams are numbered in turn. Word w has those from first_ngrams[w] up to
     * first_ngrams[w + 1]. */
    uint32_t *first_ngrams;

    /* The families are sorted by size, and those of one size by the number of their first n-gram.
     * Family f has the words from members[starts[f]] up to members[starts[f + 1]], by rising id. */
    uint32_t count;
    uint32_t *starts;
    uint32_t *members;
};

/* For loops that look ahead, `members` ends with a zero for each word, and this many more. */
enum { MEMBERS_PADDING = 128 };

/* Numbers the n-grams, after which the memory that grouping will take is known. */
struct families families_start(const struct words *words, uint32_t known, unsigned threads);

/* The most memory that families_group() takes while it works, and the most that it keeps. */
size_t families_working_bytes(const struct families *families);
size_t families_kept_bytes(const struct families *families);

void families_group(struct families *families, unsigned threads);
void families_free(struct families *families);

static inline uint32_t ngram_count(const struct families *families, uint32_t word) {
    return families->first_ngrams[word + 1] - families->first_ngrams[word];
}

static inline uint32_t all_ngrams(const struct families *families) {
    return families->first_ngrams[families->words->count];
}

#endif
