#include "pmi/scoring.h"

#include "common/base/memory.h"
#include "common/matrix/sum_check.h"
#include "common/os/pipeline.h"
#include "common/os/progress.h"
#include "pmi/top.h"

#include <stdlib.h>

struct scratch {
    struct cells counts, scores;
    uint64_t ranks[FRAME_ITEMS];
};

struct scoring {
    struct reader *reader;
    const char *name;
    const struct selection *selection;
    struct sums sums;
    struct scorer *scorer;
    struct scratch *scratch; /* one for each thread */

    /* These belong to give(). */
    struct writer *writer;
    struct sum_check sum_check;
    uint64_t cells_read;
    struct split_row carried; /* from one batch to the next */
    struct cells *carried_cells;
    struct buffer carried_frames;
};

/* Under --top, a batch's first row may have begun earlier and its last may go on. Those two are
 * left for give() to finish. */
struct batch {
    struct buffer counts, scores;
    struct sum_check sum_check;
    uint64_t cells_read;
    uint32_t first_row;
    struct split_row head, tail;
};

static bool take(void *context, void *job) {
    struct scoring *scoring = context;
    struct batch *batch = job;
    return reader_batch(scoring->reader, &batch->counts);
}

/* Notes that counts adding up to `sum` are about to join the row. Counts are above 0, so a row is
 * complete just when they reach its sum. Returns whether they do. */
static bool extend_split(const struct scoring *scoring, struct split_row *split, uint32_t row,
                         uint128 sum) {
    if (split->sum && split->row != row) fail_false_sums(scoring->name);
    split->row = row;
    split->sum += sum;
    return split->sum == scoring->sums.rows.at[row];
}

/* Puts the selected cells' scores just past the end of `out`, and returns how many they are. */
static size_t score_selected(const struct scoring *scoring, struct scratch *scratch, uint32_t row,
                             size_t start, size_t count) {
    const struct selection *selection = scoring->selection;
    uint64_t *values = scratch->counts.value + start;
    uint32_t *columns = scratch->scores.column + scratch->scores.count;
    float *scores = scratch->scores.score + scratch->scores.count;

    memcpy(columns, scratch->counts.column + start, count * sizeof *columns);
    if (selection->too_small) count = keep_frequent(selection->too_small, columns, values, count);
    if (!scorer_score(scoring->scorer, row, columns, values, count, scores))
        fail_false_sums(scoring->name);
    if (selection->positive) count = keep_positive(columns, scores, count);
    if (selection->top) count = top_keep(selection->top, columns, scores, count, scratch->ranks);
    return count;
}

/* Scores as much of a row as one frame holds: the frame's row number `at`. */
static void score_piece(const struct scoring *scoring, struct batch *batch, struct scratch *scratch,
                        uint32_t at) {
    const struct selection *selection = scoring->selection;
    const struct cells *in = &scratch->counts;
    struct cells *out = &scratch->scores;
    uint32_t row = in->row[at];
    size_t start = in->start[at], count = in->start[at + 1] - start;

    uint128 sum =
        sum_check_add(&batch->sum_check, row, in->column + start, in->value + start, count);
    if (sum > scoring->sums.rows.at[row]) fail_false_sums(scoring->name);
    if (selection->rows && !selection->rows[row]) return;

    size_t kept = score_selected(scoring, scratch, row, start, count);
    if (!selection->top || sum == scoring->sums.rows.at[row]) {
        if (kept) cells_extend(out, row, (uint32_t)kept);
        return;
    }

    /* The piece that completes a row is the first in its frame, so `out` is then empty. */
    struct split_row *split = row == batch->first_row ? &batch->head : &batch->tail;
    bool complete = extend_split(scoring, split, row, sum);
    split_row_add(split, selection->top, out->column + out->count, out->score + out->count, kept);
    if (complete && split == &batch->tail)
        split_row_pack(split, selection->top, out, &batch->scores);
}

static void work(void *context, void *job, const struct worker *worker) {
    const struct scoring *scoring = context;
    struct batch *batch = job;
    struct scratch *scratch = &scoring->scratch[worker->index];
    batch->sum_check = (struct sum_check){0};
    batch->cells_read = 0;

    struct frame frame;
    for (size_t at = 0; frame_next(&batch->counts, &at, &frame, scoring->name);) {
        cells_unpack(&scratch->counts, &frame, reader_header(scoring->reader), scoring->name);
        if (batch->cells_read == 0) batch->first_row = frame.first_row;
        batch->cells_read += frame.count;
        for (uint32_t i = 0; i < scratch->counts.row_count; i++)
            score_piece(scoring, batch, scratch, i);
        cells_pack(&batch->scores, &scratch->scores, STREAM_SCORES);
    }
}

/* Moves a batch's unfinished row into the carried one, and writes that once it is complete. */
static void carry(struct scoring *scoring, struct split_row *split) {
    if (split->sum == 0) return;
    size_t top = scoring->selection->top;
    bool complete = extend_split(scoring, &scoring->carried, split->row, split->sum);
    split_row_add(&scoring->carried, top, split->columns, split->scores, split->count);
    split_row_clear(split);
    if (!complete) return;
    split_row_pack(&scoring->carried, top, scoring->carried_cells, &scoring->carried_frames);
    writer_send(scoring->writer, &scoring->carried_frames);
}

static void give(void *context, void *job) {
    struct scoring *scoring = context;
    struct batch *batch = job;
    sum_check_merge(&scoring->sum_check, &batch->sum_check);
    scoring->cells_read += batch->cells_read;
    progress_add(batch->counts.size);
    carry(scoring, &batch->head);
    writer_send(scoring->writer, &batch->scores);
    carry(scoring, &batch->tail);
}

static void release(void *job) {
    struct batch *batch = job;
    buffer_free(&batch->counts);
    buffer_free(&batch->scores);
    split_row_free(&batch->head);
    split_row_free(&batch->tail);
}

uint64_t score_stream(struct reader *reader, struct writer *writer, const struct formula *formula,
                      const struct selection *selection, unsigned threads) {
    struct scoring scoring = {
        .reader = reader,
        .name = reader_name(reader),
        .selection = selection,
        .scratch = allocate_zeroed(threads, sizeof(struct scratch)),
        .writer = writer,
        .carried_cells = allocate_zeroed(1, sizeof(struct cells)),
    };
    reader_next_part(reader, &scoring.sums);
    scoring.scorer = scorer_new(formula, &scoring.sums, reader_header(reader)->denominator);

    progress_phase("scoring", "bytes", reader_size(reader));
    pipeline_run(&(struct pipeline){.threads = threads,
                                    .job_size = sizeof(struct batch),
                                    .context = &scoring,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    reader_finish(reader);
    sum_check_require(&scoring.sum_check, &scoring.sums, scoring.name);

    scorer_free(scoring.scorer);
    sums_free(&scoring.sums);
    split_row_free(&scoring.carried);
    buffer_free(&scoring.carried_frames);
    free(scoring.carried_cells);
    free(scoring.scratch);
    return scoring.cells_read;
}
