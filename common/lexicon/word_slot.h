/* Hash table slots that hold their words in themselves, so that a look-up reads one cache line and
 * compares without a branch. Nearly all words of all scripts fit. */
#ifndef COOC_LEXICON_WORD_SLOT_H
#define COOC_LEXICON_WORD_SLOT_H

#include "common/base/bytes.h"
#include "common/lexicon/token_scanner.h"

enum {
    SLOT_WORD_BYTES = 27,
    SLOT_TOO_LONG = SLOT_WORD_BYTES + 1, /* the size in the key of any longer word; never stored */
    SLOT_LANES = 4,
};

/* A slot with the value 0 is empty. A key for a look-up has the same layout, also with the value
 * 0. */
union slot {
    struct {
        char text[SLOT_WORD_BYTES]; /* zeros after the word */
        uint8_t size;
        uint32_t value;
    };
    uint64_t lanes[SLOT_LANES];
};

/* Two patterns for each word size: a mask that keeps that many bytes of text, and a slot with only
 * `size` set. */
extern const union slot slot_patterns[sizeof(union slot) + 1][2];

/* Reads a whole slot's worth of bytes from the start of the word. */
static inline void slot_make_key(union slot *key, struct word word) {
    const union slot *pattern = slot_patterns[min64(word.size, SLOT_TOO_LONG)];
    for (size_t i = 0; i < SLOT_LANES; i++)
        key->lanes[i] = (load64(word.text + 8 * i) & pattern[0].lanes[i]) | pattern[1].lanes[i];
}

/* The hash multiplies the 32-bit halves of text ^ salt, and a half that came to 0 would wipe out
 * the other. That cannot happen: every half of a salt has a space byte (0x20), and no word has one.
 */
static const uint64_t slot_salts[SLOT_LANES] = {0xA0761D20B5E2202F, 0xE7037E20A0B420DB,
                                                0x8EBC6A209C8820E3, 0x9B996520F53720C3};

/* The hash is a sum of 32 by 32 bit products, since AVX2 has those. */
static inline size_t slot_home(const union slot *key, uint32_t home_count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < SLOT_LANES; i++) {
        uint64_t lane = key->lanes[i] ^ slot_salts[i];
        sum += (lane >> 32) * (uint32_t)lane;
    }
    return (uint64_t)(uint32_t)(sum ^ sum >> 32) * home_count >> 32;
}

/* Whether all but the values are equal. */
static inline bool slot_holds(const union slot *slot, const union slot *key) {
    return !((slot->lanes[0] ^ key->lanes[0]) | (slot->lanes[1] ^ key->lanes[1]) |
             (slot->lanes[2] ^ key->lanes[2]) | (uint32_t)(slot->lanes[3] ^ key->lanes[3]));
}

/* For a batch of tokens: the key and the home slot of each, and which were not in that slot. */
struct home_lookups {
    _Alignas(64) union slot keys[SCAN_BATCH];
    union slot *homes[SCAN_BATCH];
    uint8_t misses[SCAN_BATCH]; /* ascending */
    size_t miss_count;
};

/* Looks for each token in its home slot, the first that its hash points to. Most are there; the
 * caller searches on for the misses. If `values` is not NULL it gets each home slot's value. If it
 * is NULL, each home slot that holds its token has 1 added to its value, to count the token. */
void slots_first_probe(union slot *slots, uint32_t home_count, const struct tokens *tokens,
                       struct home_lookups *lookups, uint32_t *values);

/* What slots_first_probe() does on a processor without AVX2. */
void slots_first_probe_portable(union slot *slots, uint32_t home_count, const struct tokens *tokens,
                                struct home_lookups *lookups, uint32_t *values);

#endif
