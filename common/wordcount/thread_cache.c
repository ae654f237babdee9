/* A word is in its home slot or in the other slot of that cache line. A slot's value is a count. */
#include "common/wordcount/thread_cache.h"

#include "common/lexicon/word_slot.h"

#include <stdlib.h>

enum { SLOTS = CACHE_BYTES / sizeof(union slot) };

struct cache {
    union slot *slots;
    size_t age, lifetime; /* in tokens */
    struct pending_counts pending;
};

struct cache *cache_open(struct totals *totals, size_t lifetime) {
    struct cache *cache = allocate_zeroed(1, sizeof *cache);
    cache->slots = pages_map(CACHE_BYTES);
    cache->lifetime = lifetime;
    pending_open(&cache->pending, totals);
    return cache;
}

static void evict(struct cache *cache, const union slot *slot) {
    if (slot->value)
        pending_add(&cache->pending, (struct word){slot->text, slot->size}, slot->value);
}

static void evict_all(struct cache *cache) {
    for (size_t i = 0; i < SLOTS; i++) evict(cache, &cache->slots[i]);
}

/* Counts a word that was not in its home slot when its batch began. The more frequent of a line's
 * two words stays, and takes the slot that it wants. */
static void count_miss(struct cache *cache, const union slot *key, size_t home_index) {
    union slot *home = &cache->slots[home_index], *other = &cache->slots[home_index ^ 1];
    if (slot_holds(home, key)) {
        home->value++;
    } else if (slot_holds(other, key)) {
        if (++other->value > home->value) {
            union slot displaced = *home;
            *home = *other;
            *other = displaced;
        }
    } else {
        union slot *rarer = &cache->slots[home_index ^ (other->value < home->value)];
        evict(cache, rarer);
        *rarer = *key;
        rarer->value = 1;
    }
}

bool cache_count(struct cache *cache, const struct tokens *tokens) {
    if (cache->age > cache->lifetime) {
        evict_all(cache);
        memset(cache->slots, 0, CACHE_BYTES);
        cache->age = 0;
    }
    cache->age += tokens->count;

    struct home_lookups lookups;
    slots_first_probe(cache->slots, SLOTS, tokens, &lookups, NULL);
    bool all_counted = true;
    for (size_t s = 0; s < lookups.miss_count; s++) {
        size_t i = lookups.misses[s];
        if (lookups.keys[i].size != SLOT_TOO_LONG) {
            count_miss(cache, &lookups.keys[i], (size_t)(lookups.homes[i] - cache->slots));
            continue;
        }
        struct word token = token_at(tokens->starts[i]);
        if (token.size <= MAX_WORD_BYTES)
            pending_add(&cache->pending, token, 1);
        else
            all_counted = false;
    }
    return all_counted;
}

void cache_close(struct cache *cache) {
    evict_all(cache);
    pending_close(&cache->pending);
    pages_unmap(cache->slots, CACHE_BYTES);
    free(cache);
}
