/* --list: spells the entries of a word list as the words of a text would be spelt. */
#ifndef COOC_TOKENIZE_WORD_LIST_H
#define COOC_TOKENIZE_WORD_LIST_H

#include "common/os/output.h"
#include "common/prose/style.h"

/* In the order of list_kind_names, which ends with NULL. */
enum list_kind { CHOSEN_WORDS, VOCABULARY, TERM_LIST };
extern const char *const list_kind_names[];

/* Writes a vocabulary, and returns how many words it has. Entries that get the same spelling are
 * merged at the position of the first, and their counts are added. A list of terms is written as a
 * list of terms, in which each entry keeps its line and its label. */
uint32_t spell_list(const char *path, enum list_kind kind, const struct style *style,
                    struct output *output);

#endif
