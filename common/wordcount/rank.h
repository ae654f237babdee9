/* Chooses among the counted words, and sorts those that are chosen. */
#ifndef COOC_WORDCOUNT_RANK_H
#define COOC_WORDCOUNT_RANK_H

#include "common/lists/vocabulary.h"
#include "common/wordcount/shared_counts.h"

/* Start from ALL_WORDS. It owns the lists, so it must not be moved once they are read. */
struct selection {
    uint64_t min_count;
    uint64_t max_words;                   /* this counts the words of `old` too */
    const char *excluded_path, *old_path; /* or NULL */

    struct vocabulary excluded;
    struct vocabulary old; /* from --extend; its words keep their order, and their counts grow */
    _Atomic bool met_excluded, met_old; /* whether any word of that list was counted */
};

#define ALL_WORDS ((struct selection){.min_count = 1, .max_words = UINT64_MAX})

void selection_read_lists(struct selection *selection);
void selection_free(struct selection *selection);

/* How many new words max_words allows, in addition to those of `old`. */
uint64_t selection_room(const struct selection *selection);

/* Moves the selected words from the totals into runs that are sorted BY_RANK, and which the caller
 * then owns. Each word is in one run. Returns how many distinct words had been counted, and warns
 * if a list of the selection matched none of them. */
uint64_t rank_words(struct totals *totals, struct selection *selection, struct run_list *ranked);

/* The same into a vocabulary in memory, for a selection without old words. */
void rank_vocabulary(struct totals *totals, struct selection *selection,
                     struct vocabulary *vocabulary);

#endif
