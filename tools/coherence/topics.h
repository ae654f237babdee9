/* Reads topics: a row of words each, or a column each under a heading that says so. */
#ifndef COOC_COHERENCE_TOPICS_H
#define COOC_COHERENCE_TOPICS_H

#include "common/base/word_list.h"

/* To start, set `top` and zero the rest. It owns its lists. */
struct topics {
    size_t top; /* the most words that are taken from each topic */
    struct words words;
    uint32_t *ends; /* where each topic ends in `words` */
    size_t count, capacity;
};

/* Adds those of a path, or "-". A file with none is a failure. */
void topics_read(struct topics *topics, const char *path);
void topics_free(struct topics *topics);

static inline uint32_t topic_start(const struct topics *topics, size_t topic) {
    return topic ? topics->ends[topic - 1] : 0;
}

#endif
