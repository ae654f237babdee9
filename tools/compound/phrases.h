/* The phrases that compound joins. Any thread may search them. */
#ifndef COOC_COMPOUND_PHRASES_H
#define COOC_COMPOUND_PHRASES_H

#include "common/lexicon/phrase_matcher.h"

/* It owns all that it points to, and must not be moved. */
struct phrases {
    struct words words; /* of all the phrases, each once */
    struct word_index *index;
    struct phrase_matcher matcher;
};

/* A bad line is a failure that names it. */
void phrases_read(struct phrases *phrases, const char *path);
void phrases_free(struct phrases *phrases);

#endif
