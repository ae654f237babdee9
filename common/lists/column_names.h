/* Reads the names that people give to the columns of a list. Letter case, spaces and punctuation
 * make no difference, so that `Word 1`, `word_1` and `word1` are one name. */
#ifndef COOC_LISTS_COLUMN_NAMES_H
#define COOC_LISTS_COLUMN_NAMES_H

#include "common/base/word_list.h"

/* Each `names` is a string of names in small letters, with one space between them. */
bool name_is_one_of(struct word name, const char *names);
bool name_holds_one_of(struct word name, const char *names);

/* Whether it is one of `stems` and then a number, which goes to *number. */
bool name_is_numbered(struct word name, const char *stems, unsigned *number);

/* Whether it is a usual name for a column of any kind of list. */
bool is_usual_name(struct word name);

#endif
