/* Lists the rows of a sparse matrix that have the highest cosines with a word's. */
#include "common/base/memory.h"
#include "common/base/top_k.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"
#include "tools/nearest/query.h"
#include "tools/nearest/query_rows.h"

#include <math.h>
#include <stdlib.h>

/* A task takes the rows that start in this many frames. It unpacks one more to finish the last. */
enum { TASK_FRAMES = 32 };

/* One thread's results, with one of each for every query row. */
struct searcher {
    struct row_cursor cursor;
    double *dots; /* with the row being read */
    struct top_k *best;
};

/* One pass over the matrix. */
struct search {
    const struct frame_index *matrix;
    const uint32_t *rows; /* of the queries */
    struct query_rows queries;
    struct searcher *searchers;
};

static struct searcher searcher_make(const struct search *search, size_t top) {
    size_t members = search->queries.count;
    struct searcher searcher = {
        /* The spare places keep two threads' sums out of one cache line. */
        .dots = allocate_zeroed(members + 16, sizeof *searcher.dots),
        .best = allocate(members, sizeof *searcher.best),
    };
    for (size_t i = 0; i < members; i++) searcher.best[i] = (struct top_k){.k = top};
    return searcher;
}

static void searcher_free(struct searcher *searcher, size_t members) {
    for (size_t i = 0; i < members; i++) top_k_free(&searcher->best[i]);
    row_cursor_free(&searcher->cursor);
    free(searcher->dots);
    free(searcher->best);
}

/* A row with no cells, or only zeros, has no direction and is nobody's neighbour. */
static void finish_row(const struct search *search, struct searcher *searcher, uint32_t row,
                       double squares) {
    if (squares == 0) return;
    double scale = 1 / sqrt(squares);
    for (size_t i = 0; i < search->queries.count; i++) {
        if (row != search->rows[i])
            top_k_offer(&searcher->best[i], rank_of_cosine(searcher->dots[i] * scale), row);
        searcher->dots[i] = 0;
    }
}

/* The first row that has no cell ahead of this frame. */
static uint32_t first_new_row(const struct frame_index *matrix, size_t frame) {
    return frame == 0 ? 0 : matrix->places[frame - 1].last_row + 1;
}

static void search_frames(void *context, size_t task, unsigned thread) {
    const struct search *search = context;
    const struct frame_index *matrix = search->matrix;
    struct searcher *searcher = &search->searchers[thread];
    size_t first = task * TASK_FRAMES, end = min64(first + TASK_FRAMES, matrix->count);

    uint32_t row = 0;
    double squares = 0;
    row_cursor_seek(&searcher->cursor, matrix, first_new_row(matrix, first),
                    first_new_row(matrix, end));
    for (struct row_piece piece; row_cursor_next(&searcher->cursor, &piece);) {
        if (piece.row != row) {
            finish_row(search, searcher, row, squares);
            row = piece.row;
            squares = 0;
        }
        query_rows_multiply(&search->queries, &piece, searcher->dots, &squares);
    }
    finish_row(search, searcher, row, squares);
    progress_add(end - first);
}

static void give_answer(const struct search *search, size_t member, unsigned threads,
                        struct answers answers) {
    struct top_k *best = &search->searchers[0].best[member];
    for (unsigned thread = 1; thread < threads; thread++)
        top_k_take(best, &search->searchers[thread].best[member]);
    top_k_sort(best);
    answers.take(answers.context, search->rows[member],
                 search->queries.lengths[member] > 0 ? best : NULL);
}

static void run_search(struct search *search, size_t top, unsigned threads,
                       struct answers answers) {
    size_t frames = search->matrix->count;
    search->searchers = allocate(threads, sizeof *search->searchers);
    for (unsigned i = 0; i < threads; i++) search->searchers[i] = searcher_make(search, top);

    progress_phase("comparing", "frames", frames);
    parallel_for(threads, (frames + TASK_FRAMES - 1) / TASK_FRAMES, search_frames, search);
    for (size_t member = 0; member < search->queries.count; member++)
        give_answer(search, member, threads, answers);

    for (unsigned i = 0; i < threads; i++)
        searcher_free(&search->searchers[i], search->queries.count);
    free(search->searchers);
}

void find_matrix_neighbours(const struct query *query, const struct resources *resources,
                            struct answers answers) {
    const struct frame_index *matrix = query->matrix;
    size_t top = min64(query->top, matrix->header->rows.count);
    size_t result_bytes = sizeof(double) + sizeof(struct top_k) + top_k_bytes(top);
    struct query_need need = query_rows_need(matrix, query->rows, query->row_count);
    struct budget budget = budget_plan(
        resources, matrix->count * sizeof *matrix->places + need.table + ROW_CURSOR_BYTES,
        ROW_CURSOR_BYTES + result_bytes, need.row);

    /* The first member's results are paid for with each thread. */
    size_t extra = result_bytes * budget.threads;
    for (size_t done = 0; done < query->row_count;) {
        struct search search = {.matrix = matrix, .rows = query->rows + done};
        query_rows_load(&search.queries, matrix, search.rows, query->row_count - done,
                        need.table + budget.data + extra, extra);
        run_search(&search, top, budget.threads, answers);
        done += search.queries.count;
        query_rows_free(&search.queries);
    }
}

struct listing {
    const struct frame_index *matrix;
    struct table *table;
};

static void list_answer(void *context, uint32_t row, struct top_k *best) {
    const struct listing *listing = context;
    const struct words *words = &listing->matrix->header->rows;
    if (best)
        list_cosines(listing->table, words_at(words, row), words, best);
    else
        warn_of_empty_row(listing->matrix, row);
}

void list_matrix_neighbours(const struct query *query, const struct resources *resources,
                            struct table *table) {
    find_matrix_neighbours(query, resources,
                           (struct answers){list_answer, &(struct listing){query->matrix, table}});
}
