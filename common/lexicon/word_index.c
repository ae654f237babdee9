#include "common/lexicon/word_index.h"

#include "common/bytes.h"
#include "common/memory.h"

#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

struct word_index {
    const struct words *words;
    uint32_t *slots; /* a place plus 1; 0 if empty */
    size_t mask;
    uint32_t repeat;
};

static uint32_t *probe(const struct word_index *index, struct word word) {
    for (size_t at = XXH3_64bits(word.text, word.size);; at++) {
        uint32_t *slot = &index->slots[at & index->mask];
        if (!*slot) return slot;
        struct word held = words_at(index->words, *slot - 1);
        if (held.size == word.size && !memcmp(held.text, word.text, word.size)) return slot;
    }
}

struct word_index *word_index_build(const struct words *words, unsigned threads) {
    (void)threads;
    struct word_index *index = allocate(1, sizeof *index);
    size_t slots = (size_t)2 << bit_width(words->count);
    *index = (struct word_index){words, allocate_zeroed(slots, 4), slots - 1, NO_WORD};
    for (uint32_t place = 0; place < words->count; place++) {
        uint32_t *slot = probe(index, words_at(words, place));
        if (!*slot)
            *slot = place + 1;
        else if (index->repeat == NO_WORD)
            index->repeat = place;
    }
    return index;
}

uint32_t word_index_repeat(const struct word_index *index) { return index->repeat; }

uint32_t word_index_find(const struct word_index *index, struct word word) {
    return *probe(index, word) - 1;
}

void word_index_find_all(const struct word_index *index, const struct word *words, size_t count,
                         uint32_t *places) {
    for (size_t i = 0; i < count; i++) places[i] = word_index_find(index, words[i]);
}

void word_index_free(struct word_index *index) {
    if (index) free(index->slots);
    free(index);
}
