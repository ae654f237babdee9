/* Reads a list of terms. A line is a spelling of one or more tokens, or a label, a tab and a
 * spelling. A line that is neither is a failure that names it. */
#ifndef COOC_LISTS_TERM_LIST_H
#define COOC_LISTS_TERM_LIST_H

#include "common/lists/list.h"

/* A zeroed struct can be filled again and again. It owns the label. */
struct term_entry {
    struct buffer label;  /* the label, or else the spelling, with _ for each space */
    struct word spelling; /* as it was typed; it lasts until the next entry is read */
    uint64_t line;
};

/* The caller closes the list with list_close(). */
struct list *terms_open(const char *path);

/* Returns false after the last entry, having freed the label. */
bool terms_next(struct list *list, struct term_entry *entry);

#endif
