/* Finds the words of a list, such as --rows gives, among a matrix's labels. */
#ifndef COOC_LEXICON_CHOSEN_WORDS_H
#define COOC_LEXICON_CHOSEN_WORDS_H

#include "common/base/word_list.h"

/* Returns an array of `limit` flags, set for these ids, for the caller to free. NO_WORD is
 * ignored. */
bool *mark_ids(uint32_t limit, const uint32_t *ids, size_t count);

/* A flag for each label that is listed, for the caller to free. */
bool *mark_listed(const struct words *labels, const struct words *list);

/* Warns if the list, whose file is `name`, is empty or has words that are in neither `labels` nor
 * `more_labels`. The two may be the same. `kind` is "row" or "column". */
void warn_of_absent(const struct words *list, const char *name, const char *kind,
                    const struct words *labels, const struct words *more_labels);

#endif
