/* A hash table slot that holds its word in itself, so that a look-up reads one cache line and
 * compares without a branch. Nearly all words of all scripts fit. */
#ifndef COOC_LEXICON_SLOT_H
#define COOC_LEXICON_SLOT_H

#include "common/bytes.h"
#include "common/words.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { SLOT_WORD_BYTES = 27 };

typedef uint64_t slot_half __attribute__((vector_size(16)));

/* A zeroed slot is empty. A key is a slot whose value is 0. */
union slot {
    struct {
        char text[SLOT_WORD_BYTES]; /* zeros after the word */
        uint8_t size;
        uint32_t value;
    };
    slot_half halves[2];
};

/* For each size: ones over that much text; and the size alone. */
extern const union slot slot_patterns[SLOT_WORD_BYTES + 1][2];

/* Reads a whole slot's worth of bytes from `text`. `size` is at most SLOT_WORD_BYTES. */
static inline void slot_make_key(union slot *key, const char *text, size_t size) {
    const union slot *mask = &slot_patterns[size][0], *label = &slot_patterns[size][1];
    slot_half low, high;
    memcpy(&low, text, sizeof low);
    memcpy(&high, text + sizeof low, sizeof high);
    key->halves[0] = low & mask->halves[0];
    key->halves[1] = (high & mask->halves[1]) | label->halves[1];
}

static inline uint64_t slot_hash(const union slot *key) { return XXH3_64bits(key, sizeof *key); }

/* Whether all but the values are equal. */
static inline bool slot_holds(const union slot *slot, const union slot *key) {
    const slot_half not_value = {UINT64_MAX, UINT32_MAX};
    slot_half difference =
        (slot->halves[0] ^ key->halves[0]) | ((slot->halves[1] ^ key->halves[1]) & not_value);
    return !(difference[0] | difference[1]);
}

#endif
