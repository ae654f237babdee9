/* Where words stand in the text from which they were split. */
#ifndef COOC_PROSE_PLACES_H
#define COOC_PROSE_PLACES_H

#include "common/base/memory.h"
#include "common/base/word_list.h"

/* A zeroed struct is empty. It owns the array, which is for free(), and borrows the text. */
struct places {
    struct word *at; /* for each word in turn, the bytes that it came from */
    size_t count, capacity;
};

static inline void places_reserve(struct places *places, size_t more) {
    if (places->capacity - places->count < more)
        places->at = grow(places->at, &places->capacity, places->count + more, sizeof *places->at);
}

static inline void places_add(struct places *places, const char *start, const char *end) {
    places_reserve(places, 1);
    places->at[places->count++] = word_between(start, end);
}

#endif
