/* What each language abbreviates, and how its sentences tend to start. */
#ifndef COOC_PROSE_ABBREVIATION_LISTS_H
#define COOC_PROSE_ABBREVIATION_LISTS_H

#include <stdbool.h>

/* Each list has a space between its entries, which leave out their last full stop. An entry also
 * matches with a capital first letter, and in capitals throughout. */
struct abbreviation_lists {
    const char *code;
    const char *titles;         /* and others that something must follow: they end no sentence */
    const char *before_numbers; /* these end no sentence if a number follows */
    const char *others;         /* these, like initials, end a sentence only before an opener */
    const char *openers;        /* common first words, which have no capital inside a sentence */
    bool has_dotted_ordinals;   /* as in "3. Mai"; they count among the others */
};

/* The lists are empty if the language has none. */
const struct abbreviation_lists *abbreviation_lists_of(const char *code);

#endif
