/* The pairs parsed from one block of text or of GloVe's records, and the step that passes them
 * on. */
#ifndef COOC_TALLY_PAIR_BATCH_H
#define COOC_TALLY_PAIR_BATCH_H

#include "tools/tally/cell_value.h"
#include "tools/tally/pair_input.h"

/* A zeroed struct is empty; it owns its arrays. */
struct pair_batch {
    struct pair *pairs;
    uint32_t *places; /* where in its block each pair stood */
    size_t count, capacity;
    uint64_t read, rounded_to_0; /* all pairs, and those whose counts rounded to 0 */
};

/* Empties the batch, and makes room for `most` pairs. */
void pair_batch_start(struct pair_batch *batch, size_t most);
void pair_batch_free(struct pair_batch *batch);

/* Takes a pair with its value's status, VALUE_GOOD or VALUE_ROUNDS_TO_0. A count of 0 is left out.
 */
static inline void pair_batch_add(struct pair_batch *batch, const struct pair_input *input,
                                  struct pair pair, enum value_status status, size_t place) {
    batch->rounded_to_0 += status == VALUE_ROUNDS_TO_0;
    if (pair.value == 0 && input->denominator != AS_SCORE) return;
    batch->pairs[batch->count] = pair;
    batch->places[batch->count++] = (uint32_t)place;
}

/* What has been handed over so far. A zeroed struct is the start. */
struct pair_totals {
    uint64_t read, rounded_to_0;
    uint64_t least_key; /* the lowest pair_key() that the next score may have */
};

/* A pair that broke the order of scores: its place, and the fact and cure to report. */
struct order_error {
    uint32_t place;
    char message[2 * MAX_WORD_BYTES + 256];
};

/* Gives the pairs to input->accept(). False, with `error` filled, if one is out of order. */
bool pair_batch_pass_on(struct pair_totals *totals, const struct pair_input *input,
                        const struct pair_batch *batch, struct order_error *error);

/* Warns of counts that rounded to 0, and returns how many pairs were read. */
uint64_t pair_totals_finish(const struct pair_totals *totals, const struct pair_input *input);

#endif
