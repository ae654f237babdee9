/* A word is in its home slot or in the other slot of that cache line. A slot's value is a count. */
#include "vocab/cache.h"

#include "common/lexicon/slot.h"

#include <stdlib.h>

enum {
    SLOTS = CACHE_BYTES / sizeof(union slot),

    /* The tokens after which a cache starts afresh. So its counts fit 32 bits, and words that were
     * frequent long ago make way. */
    LIFETIME = 1 << 26,
};

struct cache {
    union slot *slots;
    size_t age;
    struct outbox outbox;
};

struct cache *cache_open(struct totals *totals) {
    struct cache *cache = allocate_zeroed(1, sizeof *cache);
    cache->slots = pages_map(CACHE_BYTES);
    outbox_open(&cache->outbox, totals);
    return cache;
}

static void evict(struct cache *cache, const union slot *slot) {
    if (slot->value) outbox_add(&cache->outbox, (struct word){slot->text, slot->size}, slot->value);
}

static void evict_all(struct cache *cache) {
    for (size_t i = 0; i < SLOTS; i++) evict(cache, &cache->slots[i]);
}

/* Counts a word that was not at home when its batch began. The more frequent of a line's two words
 * stays, and takes the slot that it wants. */
static void count_stray(struct cache *cache, const union slot *key, size_t home_index) {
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

bool cache_count(struct cache *cache, const struct word *tokens, size_t count) {
    if ((cache->age += count) > LIFETIME) {
        evict_all(cache);
        memset(cache->slots, 0, CACHE_BYTES);
        cache->age = count;
    }

    union slot *slots = cache->slots;
    _Alignas(64) union slot keys[SCAN_BATCH];
    uint32_t homes[SCAN_BATCH];
    size_t key_count = 0;
    bool all_counted = true;
    for (size_t i = 0; i < count; i++) {
        if (__builtin_expect(tokens[i].size <= SLOT_WORD_BYTES, 1)) {
            slot_make_key(&keys[key_count], tokens[i].text, tokens[i].size);
            homes[key_count] = slot_hash(&keys[key_count]) % SLOTS;
            __builtin_prefetch(&slots[homes[key_count++]]);
        } else if (tokens[i].size <= MAX_WORD_BYTES) {
            outbox_add(&cache->outbox, tokens[i], 1);
        } else {
            all_counted = false;
        }
    }

    uint32_t strays[SCAN_BATCH];
    size_t stray_count = 0;
    for (uint32_t i = 0; i < key_count; i++) {
        bool at_home = slot_holds(&slots[homes[i]], &keys[i]);
        slots[homes[i]].value += at_home;
        strays[stray_count] = i;
        stray_count += !at_home;
    }
    for (size_t s = 0; s < stray_count; s++) count_stray(cache, &keys[strays[s]], homes[strays[s]]);
    return all_counted;
}

void cache_close(struct cache *cache) {
    evict_all(cache);
    outbox_close(&cache->outbox);
    pages_unmap(cache->slots, CACHE_BYTES);
    free(cache);
}
