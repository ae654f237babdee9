/* Chooses among the counted words, and sorts those that are chosen. */
#ifndef COOC_WORDCOUNT_RANK_H
#define COOC_WORDCOUNT_RANK_H

#include "common/lists/vocabulary.h"
#include "common/wordcount/shared_counts.h"

/* Start from ALL_WORDS. It owns the lists, so it must not be moved once they are read. */
struct selection {
    uint64_t min_count;
    uint64_t max_words;                   /* those of `old` included */
    const char *excluded_path, *old_path; /* or NULL */

    struct vocabulary excluded;
    struct vocabulary old; /* its words are not ranked: their counts grow where they are */
    _Atomic bool met_excluded, met_old; /* whether any word of that list was counted */
};

#define ALL_WORDS ((struct selection){.min_count = 1, .max_words = UINT64_MAX})

void selection_read_lists(struct selection *selection);
void selection_free(struct selection *selection);

/* How many words may follow the old ones. */
uint64_t selection_room(const struct selection *selection);

/* Empties the totals into runs BY_RANK, no two with a word in common, which the caller then owns.
 * Returns how many distinct words had been counted, and warns of a list that had none of them. */
uint64_t rank_words(struct totals *totals, struct selection *selection, struct run_list *ranked);

/* The same into a vocabulary in memory, for a selection without old words. */
void rank_vocabulary(struct totals *totals, struct selection *selection,
                     struct vocabulary *vocabulary);

#endif
