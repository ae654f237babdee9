/* Finds where the words of an excerpt stand in its original text. A locator serves one thread. */
#ifndef COOC_CONCORD_LOCATOR_H
#define COOC_CONCORD_LOCATOR_H

#include "tools/concord/excerpt.h"

/* Text that can be tokenized by itself. It holds the words from `first_word` up to `end_word`. */
struct stretch {
    const char *start, *end;
    size_t first_word, end_word;
};

/* To start, set up `finder` and zero the rest. */
struct locator {
    struct word_finder finder;
    const struct excerpt *excerpt;

    /* A cache: the places of the words from `first_word` on, and the rest of their piece, which has
     * not been located yet. */
    size_t first_word;
    struct places places, more_places;
    struct stretch rest;

    /* The last place whose line was asked for, and the line ends before it. */
    size_t counted_bytes, line_ends;
};

/* Turns to an excerpt, which it borrows. Call it again whenever the excerpt has changed. */
void locator_turn_to(struct locator *locator, const struct excerpt *excerpt);

/* The bytes that a word came from. */
struct word place_of_word(struct locator *locator, size_t word);

/* The line ends in the excerpt before a place. Places must be asked about in order. */
size_t line_ends_before(struct locator *locator, const char *place);

void locator_free(struct locator *locator);

#endif
