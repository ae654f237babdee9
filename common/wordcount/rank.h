/* Chooses among the counted words, and sorts those that are chosen. */
#ifndef COOC_WORDCOUNT_RANK_H
#define COOC_WORDCOUNT_RANK_H

#include "common/lists/vocabulary.h"
#include "common/wordcount/shared_counts.h"

/* A list that was not given is zeroed. */
struct selection {
    uint64_t min_count;
    uint64_t max_words; /* those of `old` included */
    struct vocabulary excluded;
    struct vocabulary old; /* its words are not ranked: their counts grow where they are */
    _Atomic bool met_excluded, met_old; /* whether any word of that list was counted */
};

/* How many words may follow the old ones. */
uint64_t selection_room(const struct selection *selection);

/* Empties the totals into runs BY_RANK, no two with a word in common, which the caller then owns.
 * Returns how many distinct words had been counted. */
uint64_t rank_words(struct totals *totals, struct selection *selection, struct run_list *ranked);

#endif
