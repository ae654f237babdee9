#include "tools/nearest/ranking.h"

#include <stdbool.h>

static bool is_worse(struct entry a, struct entry b) {
    return a.rank != b.rank ? a.rank < b.rank : a.id > b.id;
}

static void replace_worst(struct entry *heap, size_t count, struct entry entry) {
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && is_worse(heap[child + 1], heap[child])) child++;
        if (!is_worse(heap[child], entry)) break;
        heap[at] = heap[child];
    }
    heap[at] = entry;
}

void ranking_insert(struct ranking *ranking, struct entry entry) {
    struct entry *heap = ranking->entries;
    if (ranking->count == ranking->top) {
        if (is_worse(heap[0], entry)) replace_worst(heap, ranking->count, entry);
        return;
    }
    size_t at = ranking->count++;
    for (; at > 0 && is_worse(entry, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

void ranking_sort(struct ranking *ranking) {
    struct entry *heap = ranking->entries;
    for (size_t count = ranking->count; count > 1; count--) {
        struct entry worst = heap[0];
        replace_worst(heap, count - 1, heap[count - 1]);
        heap[count - 1] = worst;
    }
}
