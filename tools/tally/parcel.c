#include "tools/tally/parcel.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void parcel_start(struct parcel *parcel, size_t most) {
    if (most > parcel->capacity) {
        parcel_free(parcel);
        parcel->pairs = allocate(most, sizeof *parcel->pairs);
        parcel->places = allocate(most, sizeof *parcel->places);
        parcel->capacity = most;
    }
    parcel->count = parcel->read = parcel->vanished = 0;
}

void parcel_free(struct parcel *parcel) {
    free(parcel->pairs);
    free(parcel->places);
}

static void describe(struct disorder *disorder, const struct intake *intake, struct pair pair,
                     bool repeated) {
    struct word word = words_at(&intake->rows->words, pair.row);
    struct word context = words_at(&intake->columns->words, pair.column);
    snprintf(disorder->message, sizeof disorder->message,
             "the cell '%.*s %.*s' %s; --scores needs each cell once, by word and then context in "
             "the order of the vocabulary, as decode writes them",
             (int)word.size, word.text, (int)context.size, context.text,
             repeated ? "is repeated" : "is out of order");
}

bool deliver(struct delivery *delivery, const struct intake *intake, const struct parcel *parcel,
             struct disorder *disorder) {
    if (intake->denominator == AS_SCORE)
        for (size_t i = 0; i < parcel->count; i++) {
            uint64_t key = pair_key(parcel->pairs[i]);
            if (key < delivery->least_key) {
                disorder->place = parcel->places[i];
                describe(disorder, intake, parcel->pairs[i], key + 1 == delivery->least_key);
                return false;
            }
            delivery->least_key = key + 1;
        }
    delivery->read += parcel->read;
    delivery->vanished += parcel->vanished;
    intake->accept(intake->to, parcel->pairs, parcel->count);
    return true;
}

uint64_t delivery_finish(const struct delivery *delivery, const struct intake *intake) {
    if (delivery->vanished)
        warning(NULL,
                "left out %" PRIu64 " of %" PRIu64 " pairs, whose values round to 0 in steps of "
                "1/%" PRIu64 "; a larger --denominator keeps them",
                delivery->vanished, delivery->read, intake->denominator);
    return delivery->read;
}
