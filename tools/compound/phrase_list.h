/* Reads phrases: a line of two or more words each, and perhaps a score, which is ignored. */
#ifndef COOC_COMPOUND_PHRASE_LIST_H
#define COOC_COMPOUND_PHRASE_LIST_H

#include "common/base/word_list.h"

/* It owns its lists. */
struct phrase_list {
    struct words tokens; /* of each phrase in turn */
    uint32_t *sizes;     /* of each phrase, in tokens */
    size_t count, capacity;
};

/* From a path, or "-". A bad line is a failure that names it. */
struct phrase_list phrase_list_read(const char *path);
void phrase_list_free(struct phrase_list *list);

#endif
