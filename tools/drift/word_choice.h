/* Some of the words, numbered from 0, so that work on them can be divided into ranges. */
#ifndef COOC_DRIFT_WORD_CHOICE_H
#define COOC_DRIFT_WORD_CHOICE_H

#include "tools/drift/study.h"
#include "tools/drift/windows.h"

/* It owns its arrays. */
struct word_choice {
    uint32_t count;
    uint32_t *ids;             /* by number */
    uint32_t *numbers;         /* by id; NO_WORD for the words that are not chosen */
    uint64_t *contexts_before; /* running totals of contexts, for sharing out work */
};

enum { CHOICE_WORD_BYTES = 2 * sizeof(uint32_t) + sizeof(uint64_t) };

struct word_range {
    uint32_t first, count;
};

/* Takes over the ids, and puts them in rising order. */
struct word_choice word_choice_make(const struct study *study, uint32_t *ids, uint32_t count);
void word_choice_free(struct word_choice *choice);

static inline uint64_t contexts_of(const struct word_choice *choice, struct word_range range) {
    return choice->contexts_before[range.first + range.count] -
           choice->contexts_before[range.first];
}

/* Divides a range into `parts` with about equally many contexts, and returns one. It may be
 * empty. */
struct word_range range_part(const struct word_choice *choice, struct word_range range, size_t part,
                             size_t parts);

/* Writes the places of the stretch's tokens whose words are in the range, and returns how many.
 * The range is not empty. */
size_t find_tokens(uint32_t places[STRETCH_IDS], const struct windows *windows,
                   const struct word_choice *choice, struct word_range range);

#endif
