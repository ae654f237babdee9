/* Reads topics: a row of words each, or a column each under a heading that says so. */
#ifndef COOC_COHERENCE_TOPICS_H
#define COOC_COHERENCE_TOPICS_H

#include "common/base/word_list.h"

/* Zeroed but for `top`, it has none. It owns its lists. */
struct topics {
    size_t top; /* the words that are taken from each */
    struct words words;
    uint32_t *ends; /* of each topic, among the words */
    size_t count, capacity;
};

/* Adds those of a path, or "-". A file with none is a failure. */
void topics_read(struct topics *topics, const char *path);
void topics_free(struct topics *topics);

static inline uint32_t topic_start(const struct topics *topics, size_t topic) {
    return topic ? topics->ends[topic - 1] : 0;
}

#endif
