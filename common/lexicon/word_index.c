/* Linear probing in a table that is half full. Words go in by their order in the list, so the
 * frequent words of a vocabulary sit in their home slots. A slot's value is its id plus 1. The
 * empty key stands for a line end, and goes in first. */
#include "common/lexicon/word_index.h"

#include "common/base/memory.h"
#include "common/base/xxh3.h"
#include "common/lexicon/word_slot.h"

#include <stdlib.h>

enum {
    BATCH = 128,
    SPARE_SLOTS = 4096, /* so unknown words mostly meet an empty slot in a small table */

    /* The `size` of a key whose word is too long for a slot. Lane 0 is the word's hash. In the
     * table, lanes 1 and 2 hold a struct word that points into the list. */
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

/* The first slot from `slot` on, going round the table, that is empty or holds the word. */
static inline union slot *probe(const struct word_index *index, union slot *slot,
                                const union slot *key, struct word word) {
    const union slot *end = index->slots + index->slot_count;
    while (slot->value && !holds_word(slot, key, word))
        if (++slot == end) slot = index->slots;
    return slot;
}

uint32_t word_index_find(const struct word_index *index, struct word word) {
    char padded[sizeof(union slot)] = {0};
    if (word.size && word.size <= SLOT_WORD_BYTES) word.text = memcpy(padded, word.text, word.size);
    union slot key;
    make_key(&key, word);
    return probe(index, home_of(index, &key), &key, word)->value - 1;
}

void word_index_find_all(const struct word_index *index, const struct word *words, size_t count,
                         uint32_t *ids) {
    for (size_t start = 0; start < count; start += BATCH) {
        union slot keys[BATCH], *homes[BATCH];
        size_t size = min64(count - start, BATCH);
        for (size_t i = 0; i < size; i++) {
            make_key(&keys[i], words[start + i]);
            homes[i] = home_of(index, &keys[i]);
            __builtin_prefetch(homes[i]);
        }
        for (size_t i = 0; i < size; i++)
            ids[start + i] = probe(index, homes[i], &keys[i], words[start + i])->value - 1;
    }
}

size_t word_index_find_tokens(const struct word_index *index, const struct tokens *tokens,
                              uint32_t *ids, uint32_t *unknown) {
    struct home_lookups lookups;
    slots_first_probe(index->slots, index->home_count, tokens, &lookups, ids);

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
    for (size_t i = 0, count = tokens->count; i < count; i++) ids[i]--;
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
        ids[i] = probe(index, lookups.homes[i], &lookups.keys[i], words[s])->value - 1;
        unknown[unknown_count] = i;
        unknown_count += ids[i] == NO_WORD;
    }
    return unknown_count;
}

static void insert(struct word_index *index, union slot *home, const union slot *key, uint32_t id) {
    struct word word = words_at(index->words, id);
    union slot *slot = probe(index, home, key, word);
    if (slot->value) {
        if (index->repeat == NO_WORD) index->repeat = id;
        return;
    }
    *slot = *key;
    slot->value = id + 1;
    if (key->size == HASHED) memcpy(&slot->lanes[1], &word, sizeof word);
}

struct word_index *word_index_build(const struct words *words) {
    struct word_index *index = allocate(1, sizeof *index);
    size_t slot_count = (size_t)words->count * 2 + SPARE_SLOTS,
           bytes = slot_count * sizeof(union slot);

    /* A page that is read before it is written would be faulted in twice. */
    *index = (struct word_index){words, memset(pages_map(bytes), 0, bytes), slot_count,
                                 (uint32_t)min64(slot_count, UINT32_MAX), NO_WORD};
    home_of(index, &(union slot){.size = 0})->value = LINE_END + 1;
    for (size_t start = 0; start < words->count; start += BATCH) {
        union slot keys[BATCH], *homes[BATCH];
        size_t size = min64(words->count - start, BATCH);
        for (size_t i = 0; i < size; i++) {
            make_key(&keys[i], words_at(words, (uint32_t)(start + i)));
            __builtin_prefetch(homes[i] = home_of(index, &keys[i]));
        }
        for (size_t i = 0; i < size; i++) insert(index, homes[i], &keys[i], (uint32_t)(start + i));
    }
    return index;
}

uint32_t word_index_repeat(const struct word_index *index) { return index->repeat; }

uint32_t *find_words(const struct words *labels, const struct words *wanted) {
    struct word_index *index = word_index_build(wanted);
    uint32_t *ids = allocate(wanted->count, sizeof *ids);
    for (uint32_t i = 0; i < wanted->count; i++) ids[i] = NO_WORD;
    for (uint32_t id = labels->count; id-- > 0;) {
        uint32_t i = word_index_find(index, words_at(labels, id));
        if (i != NO_WORD) ids[i] = id;
    }
    for (uint32_t i = 0; i < wanted->count; i++) /* a repeat is found as its first copy */
        ids[i] = ids[word_index_find(index, words_at(wanted, i))];
    word_index_free(index);
    return ids;
}

void word_index_free(struct word_index *index) {
    if (index) pages_unmap(index->slots, index->slot_count * sizeof *index->slots);
    free(index);
}
