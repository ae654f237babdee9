#include "tools/tally/to_scores.h"

#include "common/format/cell_frame.h"

#include <stdlib.h>

#define SEND_BYTES MIB

struct scores {
    struct writer *writer;
    struct cells cells;
    struct buffer frames;
};

struct budget scores_plan(const struct resources *resources) {
    return budget_plan(resources, sizeof(struct scores) + 2 * SEND_BYTES, PAIR_INPUT_THREAD_BYTES,
                       0);
}

struct scores *scores_open(struct writer *writer) {
    struct scores *scores = allocate_zeroed(1, sizeof *scores);
    scores->writer = writer;
    return scores;
}

void scores_accept(void *to, const struct pair *pairs, size_t count) {
    struct scores *scores = to;
    for (size_t i = 0; i < count; i++) {
        float score;
        store32(&score, (uint32_t)pairs[i].value);
        cells_add_score(&scores->frames, &scores->cells, pairs[i].row, pairs[i].column, score);
    }
    if (scores->frames.size >= SEND_BYTES) writer_send(scores->writer, &scores->frames);
}

void scores_close(struct scores *scores) {
    cells_pack(&scores->frames, &scores->cells, STREAM_SCORES);
    writer_send(scores->writer, &scores->frames);
    buffer_free(&scores->frames);
    free(scores);
}
