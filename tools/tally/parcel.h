/* What lines and records share: the pairs of one block, and their hand-over. */
#ifndef COOC_TALLY_PARCEL_H
#define COOC_TALLY_PARCEL_H

#include "tools/tally/intake.h"
#include "tools/tally/value.h"

/* A zeroed struct is empty; it owns its arrays. */
struct parcel {
    struct pair *pairs;
    uint32_t *places; /* where in its block each pair stood */
    size_t count, capacity;
    uint64_t read, vanished; /* all pairs, and those whose counts rounded to 0 */
};

/* Empties the parcel, and makes room for `most` pairs. */
void parcel_start(struct parcel *parcel, size_t most);
void parcel_free(struct parcel *parcel);

/* Takes a pair with its value's verdict, VALUE_GOOD or VALUE_VANISHES. A count of 0 is left out. */
static inline void parcel_add(struct parcel *parcel, const struct intake *intake, struct pair pair,
                              enum verdict verdict, size_t place) {
    parcel->vanished += verdict == VALUE_VANISHES;
    if (pair.value == 0 && intake->denominator != AS_SCORE) return;
    parcel->pairs[parcel->count] = pair;
    parcel->places[parcel->count++] = (uint32_t)place;
}

/* What has been handed over so far. A zeroed struct is the start. */
struct delivery {
    uint64_t read, vanished;
    uint64_t least_key; /* that the next score may have */
};

/* A pair that broke the order of scores: its place, and the fact and cure to report. */
struct disorder {
    uint32_t place;
    char message[2 * MAX_WORD_BYTES + 256];
};

/* Gives the pairs to intake->accept(). False, with `disorder` filled, if one is out of order. */
bool deliver(struct delivery *delivery, const struct intake *intake, const struct parcel *parcel,
             struct disorder *disorder);

/* Warns of counts that vanished, and returns how many pairs were read. */
uint64_t delivery_finish(const struct delivery *delivery, const struct intake *intake);

#endif
