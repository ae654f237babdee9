/* Linear probing, in a table that is from half to four fifths full when every word is new. */
#include "common/lexicon/word_set.h"

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/base/xxh3.h"

enum { BATCH = 64 }; /* words whose cache misses overlap */

static size_t home_of(const struct word_set *set, uint64_t hash) {
    return (size_t)((uint128)hash * set->slot_count >> 64);
}

/* A word that is not in the slots gets `new_id`. */
static uint32_t find_or_enter(struct word_set *set, struct word word, uint64_t hash,
                              uint32_t new_id) {
    size_t at = home_of(set, hash);
    for (uint64_t slot; (slot = set->slots[at]); at = at + 1 < set->slot_count ? at + 1 : 0) {
        uint32_t id = (uint32_t)slot - 1;
        if (slot >> 32 == (uint32_t)hash && words_equal(words_at(set->words, id), word)) return id;
    }
    set->slots[at] = hash << 32 | (new_id + 1);
    return new_id;
}

/* Enters the words of `from`, which may be the set's own list. `ids` may be NULL. */
static void enter(struct word_set *set, const struct words *from, uint32_t first, uint32_t *ids) {
    for (size_t start = first; start < from->count; start += BATCH) {
        uint64_t hashes[BATCH];
        size_t count = min64(BATCH, from->count - start);
        for (size_t i = 0; i < count; i++) {
            struct word word = words_at(from, (uint32_t)(start + i));
            hashes[i] = XXH3_64bits(word.text, word.size);
            __builtin_prefetch(&set->slots[home_of(set, hashes[i])]);
        }
        for (size_t i = 0; i < count; i++) {
            struct word word = words_at(from, (uint32_t)(start + i));
            uint32_t next = ids ? set->words->count : (uint32_t)(start + i);
            uint32_t id = find_or_enter(set, word, hashes[i], next);
            if (id == set->words->count) words_add(set->words, word.text, word.size);
            if (ids) ids[start + i] = id;
        }
    }
    set->indexed = set->words->count;
}

uint32_t *word_set_add(struct word_set *set, const struct words *others) {
    size_t most = (size_t)set->words->count + others->count;
    if (set->slot_count <= most + most / 4) {
        word_set_free(set);
        set->slot_count = 2 * most + 1;
        set->slots = pages_map(set->slot_count * sizeof *set->slots);
    }
    enter(set, set->words, set->indexed, NULL);
    uint32_t *ids = allocate(others->count, sizeof *ids);
    enter(set, others, 0, ids);
    return ids;
}

void word_set_free(struct word_set *set) {
    pages_unmap(set->slots, set->slot_count * sizeof *set->slots);
    *set = (struct word_set){.words = set->words};
}
