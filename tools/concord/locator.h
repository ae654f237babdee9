/* Finds where the words of an excerpt stand in its text. A locator serves one thread. */
#ifndef COOC_CONCORD_LOCATOR_H
#define COOC_CONCORD_LOCATOR_H

#include "tools/concord/excerpt.h"

/* Some text that can be tokenized by itself, and the numbers of its first word and of the word
 * after its last. */
struct stretch {
    const char *start, *end;
    size_t first_word, end_word;
};

/* It is ready once the finder is, and the rest is zeroed. */
struct locator {
    struct word_finder finder;
    const struct excerpt *excerpt;

    /* The places of some neighbouring words of one piece, and the part of it that follows them. */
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
