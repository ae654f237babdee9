/* Finds the presences of a segment's tokens, from which boolean counts are made.
 *
 * A token's presence is the range of windows in which it is the first token of its word. So each
 * window that holds a word is in exactly one of that word's presences, and the number of windows
 * that two words share is the total overlap of their presences.
 *
 * A segment counts the windows that start in it, or the documents that end in it. */
#ifndef COOC_PAIRS_PRESENCES_H
#define COOC_PAIRS_PRESENCES_H

#include "pairs/backend.h"

/* A token's id, and its windows from `first` up to `end`. Windows are numbered by where they start.
 * A presence of all zeros is a break, and one lies on each side of every document. Between two
 * breaks, `end` never decreases. */
struct presence {
    uint32_t id;
    uint16_t first, end;
};

enum { SHORT_WINDOW = 32 };

/* For a short window, how many presences on each side of one include all that overlap it. The CPU
 * visits them all, which costs less than a branch. Enough breaks are inserted that none of them
 * overlaps it by accident, when window numbers start again. For other windows it is 0. */
static inline size_t presence_margin(const struct window *window) {
    bool is_short = window->boolean > WHOLE_DOCUMENT && window->boolean <= SHORT_WINDOW;
    return is_short ? (size_t)(window->boolean + window->boolean % 2) : 0;
}

struct presence_list {
    const struct task *task;
    struct presence *at;  /* with unused stretches between the slices */
    struct slice *slices; /* each starts and ends with a break */
    size_t slice_count;
    uint64_t windows;

    /* The module's own. */
    struct presence *open_document; /* a document that goes on in the next segment */
    size_t open_count;
};

struct memory_need presences_memory_need(uint32_t words);

/* The task must outlast the list. */
struct presence_list presences_open(const struct task *task);

/* Takes the segments in order. Sets the sums too, unless that is NULL. */
void presences_find(struct presence_list *list, struct segment segment, struct sums *sums);

/* The size of the array of presences for a segment of this many ids, including the unused
 * stretches. */
size_t presences_room(const struct task *task, size_t ids);

void presences_close(struct presence_list *list);

#endif
