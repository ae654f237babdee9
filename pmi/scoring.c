#include "pmi/scoring.h"

#include "common/base/top_k.h"
#include "common/matrix/scan.h"
#include "common/matrix/sum_check.h"
#include "common/os/progress.h"

struct scoring {
    const char *name;
    const struct selection *selection;
    const struct sums *sums;
    struct scorer *scorer;
};

struct job_state {
    struct cells scores;    /* of the frame being made */
    struct top_k best;      /* under --top, of the present row */
    bool row_began_earlier; /* than this frame */
};

/* For boolean counts. Closes up the other cells, and returns how many they are. */
static size_t drop_diagonal(const struct scoring *scoring, uint32_t row, uint32_t *columns,
                            uint64_t *values, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_possible_cell(scoring->sums, row, columns[i], values[i]))
            fail_impossible_cell(scoring->name);
        columns[kept] = columns[i];
        values[kept] = values[i];
        kept += columns[i] != row;
    }
    return kept;
}

/* Puts the selected cells' scores just past the end of `out`, and returns how many they are. */
static size_t score_piece(const struct scoring *scoring, struct cells *counts, uint32_t piece,
                          struct cells *out) {
    const struct selection *selection = scoring->selection;
    uint32_t row = counts->row[piece], start = counts->start[piece];
    if (selection->rows && !selection->rows[row]) return 0;
    size_t count = counts->start[piece + 1] - start;
    uint64_t *values = counts->value + start;
    uint32_t *columns = out->column + out->count;
    float *scores = out->score + out->count;

    memcpy(columns, counts->column + start, count * sizeof *columns);
    if (scoring->sums->diagonal.count) count = drop_diagonal(scoring, row, columns, values, count);
    if (selection->too_small) count = keep_frequent(selection->too_small, columns, values, count);
    if (!scorer_score(scoring->scorer, row, columns, values, count, scores))
        fail_false_sums(scoring->name);
    if (selection->positive) count = keep_positive(columns, scores, count);
    return selection->top ? keep_highest(selection->top, columns, scores, count) : count;
}

static void add_best(struct scan_job *job, uint32_t row) {
    struct job_state *state = job->state;
    top_k_prune(&state->best);
    for (const top_entry *best = state->best.entries;
         best < state->best.entries + state->best.count; best++)
        cells_add_score(&job->result, &state->scores, row, top_id(*best),
                        float_of_rank(top_rank(*best)));
    top_k_clear(&state->best);
}

static void score_frame(void *context, struct scan_job *job, struct cells *counts) {
    const struct scoring *scoring = context;
    struct job_state *state = job->state;
    struct cells *out = &state->scores;
    size_t top = state->best.k = scoring->selection->top;
    for (uint32_t piece = 0; piece < counts->row_count; piece++) {
        size_t count = score_piece(scoring, counts, piece, out);
        bool continues = job->last_row_continues && piece + 1 == counts->row_count;
        if (!top || (count <= top && !continues && !state->row_began_earlier)) {
            if (count) cells_extend(out, counts->row[piece], (uint32_t)count);
            continue;
        }
        for (size_t i = out->count; i < out->count + count; i++)
            top_k_offer(&state->best, rank_of_float(out->score[i]), out->column[i]);
        if (!continues) add_best(job, counts->row[piece]);
        if (state->row_began_earlier) cells_pack(&job->result, out, STREAM_SCORES);
        state->row_began_earlier = continues;
    }
    cells_pack(&job->result, out, STREAM_SCORES);
}

static void release(void *state) { top_k_free(&((struct job_state *)state)->best); }

uint64_t score_stream(struct reader *reader, struct writer *writer, const struct formula *formula,
                      const struct selection *selection, unsigned threads) {
    struct sums sums = {0};
    reader_next_part(reader, &sums);
    struct scoring scoring = {
        reader_name(reader), selection, &sums,
        scorer_new(formula, own_expectation(&sums), reader_header(reader)->denominator)};
    progress_phase("scoring", "bytes", reader_size(reader));
    uint64_t cells = scan_part(reader, threads,
                               &(struct visitor){.context = &scoring,
                                                 .state_size = sizeof(struct job_state),
                                                 .whole_rows = selection->top > 0,
                                                 .sums = &sums,
                                                 .cells = score_frame,
                                                 .writer = writer,
                                                 .release = release});
    reader_finish(reader);
    scorer_free(scoring.scorer);
    sums_free(&sums);
    return cells;
}
