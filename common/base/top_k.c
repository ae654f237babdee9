/* Entries are collected until there are 2k, and then the worse half is dropped. So an offer costs a
 * constant time on average, in whatever order the ranks come. */
#include "common/base/top_k.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* Moves the entries above `pivot` to the front, and counts them, without a branch. */
static size_t partition(top_entry *entries, size_t count, top_entry pivot) {
    size_t above = 0;
    for (size_t i = 0; i < count; i++) {
        top_entry entry = entries[i];
        entries[i] = entries[above];
        entries[above] = entry;
        above += entry > pivot;
    }
    return above;
}

/* Quickselect: the entry that has `higher` others above it. Ranks often come in rising order, so
 * the pivot's position is scrambled. */
static top_entry select_entry(top_entry *entries, size_t count, size_t higher) {
    for (;;) {
        size_t at = ((uint64_t)entries[0] * GOLDEN_STEP >> 32) * count >> 32;
        top_entry pivot = entries[at];
        entries[at] = entries[--count];
        size_t above = partition(entries, count, pivot);
        if (above == higher) return pivot;
        if (above > higher) {
            count = above;
        } else {
            entries += above;
            count -= above;
            higher -= above + 1;
        }
    }
}

void top_k_prune(struct top_k *top) {
    if (top->count <= top->k) return;
    top_entry *entries = top->entries, *copy = allocate(top->count, sizeof *copy);
    top_entry least =
        select_entry(memcpy(copy, entries, top->count * sizeof *copy), top->count, top->k - 1);
    free(copy);
    for (size_t i = 0, kept = 0; kept < top->k; i++) {
        entries[kept] = entries[i];
        kept += entries[i] >= least;
    }
    top->count = top->k;
    top->least = least;
}

void top_k_make_room(struct top_k *top) {
    if (top->capacity == 2 * top->k) {
        top_k_prune(top);
        return;
    }
    top->capacity = min64(2 * top->capacity + 2, 2 * top->k);
    top->entries = reallocate(top->entries, top->capacity, sizeof *top->entries);
}

static int better_first(const void *a, const void *b) {
    const top_entry *x = a, *y = b;
    return (*x < *y) - (*x > *y);
}

void top_k_sort(struct top_k *top) {
    top_k_prune(top);
    if (top->count) qsort(top->entries, top->count, sizeof *top->entries, better_first);
}

void top_k_take(struct top_k *top, struct top_k *other) {
    for (size_t i = 0; i < other->count; i++)
        top_k_offer(top, top_rank(other->entries[i]), top_id(other->entries[i]));
    top_k_free(other);
}

void top_k_free(struct top_k *top) {
    free(top->entries);
    *top = (struct top_k){.k = top->k};
}
