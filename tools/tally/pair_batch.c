#include "tools/tally/pair_batch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void pair_batch_start(struct pair_batch *batch, size_t most) {
    if (most > batch->capacity) {
        pair_batch_free(batch);
        batch->pairs = allocate(most, sizeof *batch->pairs);
        batch->places = allocate(most, sizeof *batch->places);
        batch->capacity = most;
    }
    batch->count = batch->read = batch->rounded_to_0 = 0;
}

void pair_batch_free(struct pair_batch *batch) {
    free(batch->pairs);
    free(batch->places);
}

static void describe(struct order_error *error, const struct pair_input *input, struct pair pair,
                     bool repeated) {
    struct word word = words_at(&input->rows->words, pair.row);
    struct word context = words_at(&input->columns->words, pair.column);
    snprintf(error->message, sizeof error->message,
             "the cell '%.*s %.*s' %s; --scores needs each cell once, by word and then context in "
             "the order of the vocabulary, as decode writes them",
             (int)word.size, word.text, (int)context.size, context.text,
             repeated ? "is repeated" : "is out of order");
}

bool pair_batch_pass_on(struct pair_totals *totals, const struct pair_input *input,
                        const struct pair_batch *batch, struct order_error *error) {
    if (input->denominator == AS_SCORE)
        for (size_t i = 0; i < batch->count; i++) {
            uint64_t key = pair_key(batch->pairs[i]);
            if (key < totals->least_key) {
                error->place = batch->places[i];
                describe(error, input, batch->pairs[i], key + 1 == totals->least_key);
                return false;
            }
            totals->least_key = key + 1;
        }
    totals->read += batch->read;
    totals->rounded_to_0 += batch->rounded_to_0;
    input->accept(input->to, batch->pairs, batch->count);
    return true;
}

uint64_t pair_totals_finish(const struct pair_totals *totals, const struct pair_input *input) {
    if (totals->rounded_to_0)
        warning(NULL,
                "left out %" PRIu64 " of %" PRIu64 " pairs, whose values round to 0 in steps of "
                "1/%" PRIu64 "; a larger --denominator keeps them",
                totals->rounded_to_0, totals->read, input->denominator);
    return totals->read;
}
