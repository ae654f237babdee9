/* Lists of each language's abbreviations, and of the words that often start its sentences. */
#ifndef COOC_PROSE_ABBREVIATION_LISTS_H
#define COOC_PROSE_ABBREVIATION_LISTS_H

#include <stdbool.h>

/* Each list has a space between its entries, which leave out their last full stop. An entry also
 * matches with a capital first letter, and in capitals throughout. */
struct abbreviation_lists {
    const char *code;
    const char *titles;         /* titles and the like, which never end a sentence */
    const char *before_numbers; /* these do not end a sentence if a number follows */

    /* These, like initials, end a sentence only before one of `openers`. */
    const char *others;
    const char *openers;      /* common first words that are not capitalised elsewhere */
    bool has_dotted_ordinals; /* as in "3. Mai"; ordinals are then treated like `others` */
};

/* The lists are empty if the language has none. */
const struct abbreviation_lists *abbreviation_lists_of(const char *code);

#endif
