/* The last column of a list that was a table: a score or a frequency, whose value is not wanted. */
#ifndef COOC_LISTS_SCORE_COLUMN_H
#define COOC_LISTS_SCORE_COLUMN_H

#include "common/base/word_list.h"

/* The line up to its last tab, if a number follows that; else all of it. The number may be as a
 * spreadsheet shows it: 0,75 or 1,234.5 or (0.5) or 12%. A separator follows the line. */
struct word without_score(struct word line);

#endif
