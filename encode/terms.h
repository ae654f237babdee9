/* --terms: a list of terms, made ready to be found in a text or among token numbers. */
#ifndef COOC_ENCODE_TERMS_H
#define COOC_ENCODE_TERMS_H

#include "common/lexicon/phrase_matcher.h"
#include "common/lists/vocabulary.h"

/* For spellings that are token numbers. */
struct number_range {
    uint64_t limit; /* all are below it; 0 if the spellings are words */
    uint64_t eos;   /* no spelling may hold this number */
};

struct number_slot {
    uint32_t number, id; /* the id is 0 in an empty slot */
};

/* It owns everything in it, and must not be moved. */
struct terms {
    const char *name; /* of the list; borrowed */
    struct words labels;
    struct vocabulary tokens; /* the distinct tokens of the spellings, without counts */
    struct phrase_matcher matcher;
    uint32_t *label_ids; /* for each phrase, the id to write; ID_GAP for phrase 0 */

    /* A hash table of the tokens, if they are numbers. */
    struct number_slot *numbers;
    unsigned number_bits;
};

/* A mistake in the list is a failure that names its line. */
void terms_read(struct terms *terms, const char *path, struct number_range range);
void terms_free(struct terms *terms);

/* Returns the slot that holds a number, or an empty one. A number below the table's size hashes to
 * itself, so a usual tokenizer's numbers never collide. The multiplication tests "empty or equal"
 * with one branch, which makes encode 12% faster. */
static inline struct number_slot *find_number(const struct terms *terms, uint32_t number) {
    uint32_t mask = (UINT32_C(1) << terms->number_bits) - 1;
    uint32_t at = number + (uint32_t)((number >> terms->number_bits) * GOLDEN_STEP >> 32);
    for (;; at += (uint32_t)(number * GOLDEN_STEP >> 32) | 1) {
        struct number_slot *slot = &terms->numbers[at & mask];
        if ((uint64_t)slot->id * (slot->number ^ number) == 0) return slot;
    }
}

#endif
