/* Linear probing in a table that is half full. Words go in by their order in the list, so the
 * frequent words of a vocabulary sit in their home slots. A slot's value is its place plus 1.
 * The key of no bytes is a line end's, and goes in before them all. */
#include "common/lexicon/word_index.h"

#include "common/base/memory.h"
#include "common/lexicon/word_slot.h"
#include "common/os/pipeline.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    BATCH = 128,
    SPARE_SLOTS = 4096,   /* in a short list, unknown words then mostly meet an empty slot */
    THREAD_WORDS = 16384, /* the fewest that are worth a thread */

    /* The size in the key of a word that does not fit. Its first lane is the word's hash. In the
     * table, the next two are the struct word that finds it in the list. */
    HASHED = UINT8_MAX,
};

struct word_index {
    const struct words *words;
    union slot *slots;
    size_t slot_count;
    uint32_t home_count, repeat;
};

static inline void make_key(union slot *key, struct word word) {
    if (__builtin_expect(word.size && word.size <= SLOT_WORD_BYTES, 1)) {
        slot_make_key(key, word);
    } else {
        *key = (union slot){.size = HASHED};
        key->lanes[0] = XXH3_64bits(word.text, word.size);
    }
}

static inline union slot *home_of(const struct word_index *index, const union slot *key) {
    return index->slots + slot_home(key, index->home_count);
}

static inline struct word word_outside(const union slot *slot) {
    struct word word;
    memcpy(&word, &slot->lanes[1], sizeof word);
    return word;
}

static inline bool holds_word(const union slot *slot, const union slot *key, struct word word) {
    if (key->size != HASHED) return slot_holds(slot, key);
    return slot->size == HASHED && slot->lanes[0] == key->lanes[0] &&
           word_outside(slot).size == word.size &&
           !memcmp(word_outside(slot).text, word.text, word.size);
}

/* The first slot from `slot` that is empty or holds the word, or `end`. */
static inline union slot *probe_until(union slot *slot, const union slot *end,
                                      const union slot *key, struct word word) {
    while (slot < end && slot->value && !holds_word(slot, key, word)) slot++;
    return slot;
}

static inline union slot *probe(const struct word_index *index, union slot *slot,
                                const union slot *key, struct word word) {
    const union slot *end = index->slots + index->slot_count;
    slot = probe_until(slot, end, key, word);
    return slot < end ? slot : probe_until(index->slots, end, key, word);
}

uint32_t word_index_find(const struct word_index *index, struct word word) {
    char padded[sizeof(union slot)] = {0};
    if (word.size && word.size <= SLOT_WORD_BYTES) word.text = memcpy(padded, word.text, word.size);
    union slot key;
    make_key(&key, word);
    return probe(index, home_of(index, &key), &key, word)->value - 1;
}

void word_index_find_all(const struct word_index *index, const struct word *words, size_t count,
                         uint32_t *places) {
    for (size_t start = 0; start < count; start += BATCH) {
        union slot keys[BATCH], *homes[BATCH];
        size_t size = min64(count - start, BATCH);
        for (size_t i = 0; i < size; i++) {
            make_key(&keys[i], words[start + i]);
            homes[i] = home_of(index, &keys[i]);
            __builtin_prefetch(homes[i]);
        }
        for (size_t i = 0; i < size; i++)
            places[start + i] = probe(index, homes[i], &keys[i], words[start + i])->value - 1;
    }
}

size_t word_index_find_tokens(const struct word_index *index, const struct tokens *tokens,
                              uint32_t *places, uint32_t *unknown) {
    struct home_lookups lookups;
    slots_try_homes(index->slots, index->home_count, tokens, &lookups, places);

    struct word words[SCAN_BATCH];
    size_t longs[SCAN_BATCH], long_count = 0;
    for (size_t s = 0; s < lookups.miss_count; s++) {
        size_t i = lookups.misses[s];
        words[s] = (struct word){tokens->starts[i], lookups.keys[i].size};
        if (words[s].size == SLOT_TOO_LONG) {
            words[s] = token_at(tokens->starts[i]);
            make_key(&lookups.keys[i], words[s]);
            lookups.homes[i] = home_of(index, &lookups.keys[i]);
            __builtin_prefetch(lookups.homes[i]);
            longs[long_count++] = i;
        }
        __builtin_prefetch(lookups.homes[i] + 1);
    }
    for (size_t i = 0, count = tokens->count; i < count; i++) places[i]--;
    for (size_t l = 0; l < long_count; l++) {
        const union slot *home = lookups.homes[longs[l]];
        if (home->size != HASHED) continue;
        struct word word = word_outside(home);
        __builtin_prefetch(word.text);
        __builtin_prefetch(word.text + word.size);
    }

    size_t unknown_count = 0;
    for (size_t s = 0; s < lookups.miss_count; s++) {
        uint32_t i = lookups.misses[s];
        places[i] = probe(index, lookups.homes[i], &lookups.keys[i], words[s])->value - 1;
        unknown[unknown_count] = i;
        unknown_count += places[i] == NO_WORD;
    }
    return unknown_count;
}

/* Each thread fills one region of the table, with the words whose homes lie in it. */
struct region {
    uint32_t repeat;
    uint32_t *overflow; /* places of words that found no slot before the region's end */
    size_t overflow_count, overflow_capacity;
};

struct builder {
    const struct word_index *index;
    union slot **homes; /* of each word */
    struct region *regions;
    unsigned region_count;
};

static void find_homes(void *context, size_t part, unsigned thread) {
    (void)thread;
    const struct builder *builder = context;
    const struct words *words = builder->index->words;
    size_t end = words->count * (part + 1) / builder->region_count;
    for (size_t place = words->count * part / builder->region_count; place < end; place++) {
        union slot key;
        make_key(&key, words_at(words, (uint32_t)place));
        builder->homes[place] = home_of(builder->index, &key);
    }
}

/* With no `end`, the search goes round the whole table and cannot overflow. */
static void insert(const struct builder *builder, struct region *region, const union slot *end,
                   uint32_t place) {
    const struct word_index *index = builder->index;
    struct word word = words_at(index->words, place);
    union slot key, *home = builder->homes[place];
    make_key(&key, word);
    union slot *slot = end ? probe_until(home, end, &key, word) : probe(index, home, &key, word);
    if (slot == end) {
        region->overflow = grow(region->overflow, &region->overflow_capacity,
                                region->overflow_count + 1, sizeof *region->overflow);
        region->overflow[region->overflow_count++] = place;
    } else if (!slot->value) {
        *slot = key;
        slot->value = place + 1;
        if (key.size == HASHED) memcpy(&slot->lanes[1], &word, sizeof word);
    } else if (place < region->repeat) {
        region->repeat = place;
    }
}

static void fill_region(void *context, size_t part, unsigned thread) {
    (void)thread;
    const struct builder *builder = context;
    const struct word_index *index = builder->index;
    union slot *start = index->slots + index->slot_count * part / builder->region_count;
    union slot *end = index->slots + index->slot_count * (part + 1) / builder->region_count;

    /* A page that is read before it is written would be faulted in twice. */
    memset(start, 0, (size_t)(end - start) * sizeof *start);
    union slot *line_end = home_of(index, &(union slot){.size = 0});
    if (line_end >= start && line_end < end) line_end->value = LINE_END + 1;

    uint32_t own[BATCH] = {0};
    for (size_t place = 0; place < index->words->count;) {
        size_t own_count = 0;
        for (; place < index->words->count && own_count < BATCH; place++) {
            own[own_count] = (uint32_t)place;
            own_count += (builder->homes[place] >= start) & (builder->homes[place] < end);
        }
        for (size_t i = 0; i < own_count; i++) __builtin_prefetch(builder->homes[own[i]]);
        for (size_t i = 0; i < own_count; i++)
            insert(builder, &builder->regions[part], end, own[i]);
    }
}

struct word_index *word_index_build(const struct words *words, unsigned threads) {
    struct word_index *index = allocate(1, sizeof *index);
    size_t slot_count = (size_t)words->count * 2 + SPARE_SLOTS;
    *index = (struct word_index){words, pages_map(slot_count * sizeof(union slot)), slot_count,
                                 (uint32_t)min64(slot_count, UINT32_MAX), NO_WORD};

    unsigned parts = (unsigned)max64(1, min64(threads, words->count / THREAD_WORDS));
    struct builder builder = {index, allocate(words->count, sizeof(union slot *)),
                              allocate(parts, sizeof(struct region)), parts};
    for (unsigned part = 0; part < parts; part++)
        builder.regions[part] = (struct region){.repeat = NO_WORD};
    parallel_for(parts, parts, find_homes, &builder);
    parallel_for(parts, parts, fill_region, &builder);

    for (struct region *region = builder.regions; region < builder.regions + parts; region++) {
        for (size_t i = 0; i < region->overflow_count; i++)
            insert(&builder, region, NULL, region->overflow[i]);
        if (region->repeat < index->repeat) index->repeat = region->repeat;
        free(region->overflow);
    }
    free(builder.regions);
    free(builder.homes);
    return index;
}

uint32_t word_index_repeat(const struct word_index *index) { return index->repeat; }

void word_index_free(struct word_index *index) {
    if (index) pages_unmap(index->slots, index->slot_count * sizeof *index->slots);
    free(index);
}
