/* Turns a segment into what boolean counts are made from: for each token, the windows in which it
 * is its word's first. Two words then share as many windows as their presences overlap in.
 *
 * A segment owns the windows that start in it, or the documents that end in it. */
#ifndef COOC_PAIRS_PRESENCES_H
#define COOC_PAIRS_PRESENCES_H

#include "pairs/backend.h"

/* Windows are numbered by where they start. Between two breaks, `end` never falls. A break is all
 * zeros, and one lies on each side of every document. */
struct presence {
    uint32_t id;
    uint16_t first, end;
};

enum { SHORT_WINDOW = 32 };

/* For a short window: so many presences on each side of one hold all that overlap it, and none that
 * merely has the same numbers. Otherwise 0. */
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
    struct presence *open_document; /* whose end lies in a later segment */
    size_t open_count;
};

struct memory_need presences_memory_need(uint32_t words);

/* The task must outlast the list. */
struct presence_list presences_open(const struct task *task);

/* Takes the segments in order. Sets the sums too, unless that is NULL. */
void presences_find(struct presence_list *list, struct segment segment, struct sums *sums);

/* The most presences that a segment of so many ids gives, with the stretches between them. */
size_t presences_room(const struct task *task, size_t ids);

void presences_close(struct presence_list *list);

#endif
