#include "tools/tally/scores.h"

#include "common/format/cell_frame.h"

#include <stdlib.h>

#define SEND_BYTES MIB

struct scores {
    struct writer *writer;
    struct cells cells;
    struct buffer frames;
};

struct budget scores_plan(const struct resources *resources) {
    return budget_plan(resources, sizeof(struct scores) + SEND_BYTES + FRAME_MAX_BYTES,
                       INTAKE_THREAD_BYTES, 0);
}

struct scores *scores_open(struct writer *writer) {
    struct scores *scores = allocate_zeroed(1, sizeof *scores);
    scores->writer = writer;
    return scores;
}

void scores_accept(void *to, const struct pair *pairs, size_t count) {
    struct scores *scores = to;
    struct cells *cells = &scores->cells;
    for (size_t i = 0; i < count;) {
        uint32_t row = pairs[i].row, at = cells->count;
        for (; i < count && pairs[i].row == row && at < FRAME_ITEMS; i++, at++) {
            cells->column[at] = pairs[i].column;
            store32(&cells->score[at], (uint32_t)pairs[i].value);
        }
        cells_extend(cells, row, at - cells->count);
        if (cells->count == FRAME_ITEMS) cells_pack(&scores->frames, cells, STREAM_SCORES);
        if (scores->frames.size >= SEND_BYTES) writer_send(scores->writer, &scores->frames);
    }
}

void scores_close(struct scores *scores) {
    cells_pack(&scores->frames, &scores->cells, STREAM_SCORES);
    writer_send(scores->writer, &scores->frames);
    buffer_free(&scores->frames);
    free(scores);
}
