/* Reads the entries of a vocabulary or a stop list as they are written: a word a line, and then
 * perhaps its count. A line that is no entry is a failure that names it. */
#ifndef COOC_LISTS_ENTRIES_H
#define COOC_LISTS_ENTRIES_H

#include "common/lists/list.h"
#include "common/lists/vocabulary.h"

struct list_entry {
    struct word word; /* it lasts until the next entry is read */
    bool is_phrase;   /* `word` is several words; only under the rule `chooses` */
    uint64_t count;   /* 0 if the line gives none */
    uint64_t line;
};

/* The caller closes the list with list_close(). */
struct list *entries_open(const char *path, struct vocabulary_rules rules);

/* Returns false after the last entry. `rules` are those with which the list was opened. */
bool entries_next(struct list *list, struct vocabulary_rules rules, struct list_entry *entry);

#endif
