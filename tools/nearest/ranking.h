/* Keeps the best few of many: the highest ranks, ties by id. */
#ifndef COOC_NEAREST_RANKING_H
#define COOC_NEAREST_RANKING_H

#include <stddef.h>
#include <stdint.h>

struct entry {
    uint64_t rank;
    uint32_t id;
};

/* Borrows room for `top` entries. They form a heap with the worst first, until ranking_sort(). */
struct ranking {
    struct entry *entries;
    size_t count, top;
};

void ranking_insert(struct ranking *ranking, struct entry entry);

/* Most offers lose at a glance. */
static inline void ranking_offer(struct ranking *ranking, struct entry entry) {
    if (ranking->count < ranking->top || entry.rank >= ranking->entries[0].rank)
        ranking_insert(ranking, entry);
}

/* Puts the best first. No offer may follow. */
void ranking_sort(struct ranking *ranking);

#endif
