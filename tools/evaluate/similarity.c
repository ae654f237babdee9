/* Scores rated pairs of words by the cosines of their vectors, or of their rows. */
#include "common/base/memory.h"
#include "common/base/top_k.h"
#include "common/lexicon/word_index.h"
#include "common/linalg/chosen_vectors.h"
#include "common/matrix/row_cursor.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"
#include "tools/evaluate/score.h"

#include <math.h>
#include <stdlib.h>

/* The pairs whose words are both known. A cosine is NaN if either has no direction. */
struct pairs {
    const struct frame_index *matrix;
    size_t count;
    uint32_t *rows; /* two for each */
    double *ratings, *cosines;
    struct row_cursor *cursors; /* two for each thread */
};

/* Loads the vectors of as many pairs at a time as fit the budget. */
static void find_vector_cosines(const struct pairs *pairs, const struct resources *resources) {
    size_t size = pairs->matrix->header->dimensions;
    size_t pair_bytes = 2 * (size * sizeof(float) + sizeof *pairs->rows);
    size_t batch = budget_plan(resources, 0, 0, pair_bytes).data / pair_bytes;
    for (size_t first = 0, end; first < pairs->count; first = end) {
        end = min64(first + batch, pairs->count);
        struct chosen_vectors chosen =
            chosen_vectors_load(pairs->matrix, pairs->rows + 2 * first, 2 * (end - first));
        for (size_t i = first; i < end; i++) {
            const float *a = chosen_vector(&chosen, pairs->rows[2 * i]);
            const float *b = chosen_vector(&chosen, pairs->rows[2 * i + 1]);
            pairs->cosines[i] =
                dot_product(a, b, size) / (vector_length(a, size) * vector_length(b, size));
        }
        chosen_vectors_free(&chosen);
    }
}

/* Steps through a row, cell by cell. Past the last, `column` is above all columns. */
struct row_walk {
    struct row_cursor *cursor;
    struct row_piece piece;
    size_t next;
    uint64_t column;
    double value, squares;
};

static void step(struct row_walk *walk) {
    if (walk->next == walk->piece.count) {
        walk->column = UINT64_MAX;
        if (!row_cursor_next(walk->cursor, &walk->piece)) return;
        walk->next = 0;
    }
    walk->column = walk->piece.columns[walk->next];
    walk->value = piece_value(&walk->piece, walk->next++);
    walk->squares += walk->value * walk->value;
}

static struct row_walk walk_row(const struct pairs *pairs, struct row_cursor *cursor,
                                uint32_t row) {
    struct row_walk walk = {.cursor = cursor};
    row_cursor_seek(cursor, pairs->matrix, row, row + 1);
    step(&walk);
    return walk;
}

static void find_row_cosine(void *context, size_t i, unsigned thread) {
    const struct pairs *pairs = context;
    struct row_cursor *cursors = pairs->cursors + 2 * (size_t)thread;
    struct row_walk a = walk_row(pairs, &cursors[0], pairs->rows[2 * i]);
    struct row_walk b = walk_row(pairs, &cursors[1], pairs->rows[2 * i + 1]);
    double dot = 0;
    while (min64(a.column, b.column) != UINT64_MAX) {
        if (a.column == b.column) dot += a.value * b.value;
        step(a.column <= b.column ? &a : &b);
    }
    pairs->cosines[i] = dot / (sqrt(a.squares) * sqrt(b.squares));
    progress_add(1);
}

static void find_row_cosines(struct pairs *pairs, unsigned threads) {
    pairs->cursors = allocate_zeroed(2 * (size_t)threads, sizeof *pairs->cursors);
    progress_phase("comparing", "pairs", pairs->count);
    parallel_for(threads, pairs->count, find_row_cosine, pairs);
    for (unsigned i = 0; i < 2 * threads; i++) row_cursor_free(&pairs->cursors[i]);
    free(pairs->cursors);
}

static int compare_pointed(const void *a, const void *b) {
    double x = **(double *const *)a, y = **(double *const *)b;
    return (x > y) - (x < y);
}

/* Replaces each value by its rank, less the mean rank. Tied values share the mean of theirs. */
static void centre_ranks(double *values, size_t count) {
    double **sorted = allocate(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++) sorted[i] = &values[i];
    qsort(sorted, count, sizeof *sorted, compare_pointed);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && *sorted[end] == *sorted[first]) end++;
        for (size_t i = first; i < end; i++)
            *sorted[i] = ((double)(first + end) - (double)count) / 2;
    }
    free(sorted);
}

/* NaN if either list has no two different values. */
static double spearman(double *x, double *y, size_t count) {
    centre_ranks(x, count);
    centre_ranks(y, count);
    double xy = 0, xx = 0, yy = 0;
    for (size_t i = 0; i < count; i++) {
        xy += x[i] * y[i];
        xx += x[i] * x[i];
        yy += y[i] * y[i];
    }
    return xy / sqrt(xx * yy);
}

struct score score_pairs(const struct test_set *set, const struct frame_index *matrix,
                         const struct resources *resources) {
    struct pairs pairs = {matrix, .rows = allocate(2 * set->count, sizeof(uint32_t)),
                          .ratings = allocate(set->count, sizeof(double)),
                          .cosines = allocate(set->count, sizeof(double))};
    for (size_t i = 0; i < set->count; i++) {
        if (set->rows[2 * i] == NO_WORD || set->rows[2 * i + 1] == NO_WORD) continue;
        memcpy(pairs.rows + 2 * pairs.count, set->rows + 2 * i, 2 * sizeof *pairs.rows);
        pairs.ratings[pairs.count++] = set->ratings[i];
    }
    if (matrix->header->type == STREAM_VECTORS)
        find_vector_cosines(&pairs, resources);
    else
        find_row_cosines(&pairs, resources->threads);

    struct score score = {.measure = "spearman"};
    for (size_t i = 0; i < pairs.count; i++) {
        if (isnan(pairs.cosines[i])) continue;
        pairs.ratings[score.covered] = pairs.ratings[i];
        pairs.cosines[score.covered++] = cosine_of_rank(rank_of_cosine(pairs.cosines[i]));
    }
    score.value = spearman(pairs.ratings, pairs.cosines, score.covered);
    free(pairs.rows);
    free(pairs.ratings);
    free(pairs.cosines);
    return score;
}
