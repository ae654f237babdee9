#include "common/linalg/vector_search.h"

#include "common/base/memory.h"
#include "common/format/vector_frame.h"
#include "common/linalg/cosine_screen.h"
#include "common/os/progress.h"
#include "common/threads/threads.h"

#include <math.h>
#include <stdlib.h>

/* Of a sum of unit vectors that is nothing but rounding. */
#define LEAST_LENGTH 1e-9

/* One thread's buffers, and its results for each query. */
struct searcher {
    const struct pass *pass;
    struct buffer packed;
    struct vectors frame;
    float units[FRAME_FLOATS]; /* the frame's vectors, scaled to length 1 */
    double lengths[FRAME_ITEMS];
    struct top_k *best;
    float *thresholds; /* of its screen */
};

/* The queries of one reading of the vectors. */
struct pass {
    const struct vector_search *search;
    size_t first, count, dimensions;
    double *directions; /* of length 1, or zeros */
    float *panels;      /* the same as floats, with a query in each column */
    bool *has_direction;
    struct searcher *searchers;
};

static const uint32_t *rows_of(const struct pass *pass, size_t query) {
    return pass->search->rows + (pass->first + query) * pass->search->terms;
}

static bool make_direction(const struct pass *pass, size_t query) {
    const struct vector_search *search = pass->search;
    size_t dimensions = pass->dimensions;
    double *sum = pass->directions + query * dimensions, squares = 0;
    for (size_t term = 0; term < search->terms; term++) {
        const float *vector = chosen_vector(search->chosen, rows_of(pass, query)[term]);
        double length = vector_length(vector, dimensions);
        if (length == 0) return false;
        for (size_t d = 0; d < dimensions; d++) sum[d] += search->signs[term] / length * vector[d];
    }
    for (size_t d = 0; d < dimensions; d++) squares += sum[d] * sum[d];
    double length = sqrt(squares);
    if (length < LEAST_LENGTH) return false;
    float *column = query_column(pass->panels, query, dimensions);
    for (size_t d = 0; d < dimensions; d++) column[d * PANEL_WIDTH] = (float)(sum[d] /= length);
    return true;
}

/* Offers a row of the frame as an answer, at its exact cosine. */
static const struct top_k *offer(void *context, size_t query, uint32_t row) {
    const struct searcher *searcher = context;
    const struct pass *pass = searcher->pass;
    struct top_k *best = &searcher->best[query];
    for (size_t term = 0; term < pass->search->terms; term++)
        if (rows_of(pass, query)[term] == row) return best;

    size_t i = row - searcher->frame.first_row;
    const double *direction = pass->directions + query * pass->dimensions;
    const float *vector = searcher->frame.values + i * pass->dimensions;
    double dot = 0;
    for (size_t d = 0; d < pass->dimensions; d++) dot += direction[d] * vector[d];
    top_k_offer(best, rank_of_cosine(dot / searcher->lengths[i]), row);
    return best;
}

static void search_frame(void *context, size_t index, unsigned thread) {
    const struct pass *pass = context;
    const struct frame_index *vectors = pass->search->vectors;
    struct searcher *searcher = &pass->searchers[thread];
    size_t dimensions = pass->dimensions;
    struct frame frame = frame_index_fetch(vectors, index, &searcher->packed);
    vectors_unpack(&searcher->frame, &frame, (uint32_t)dimensions, vectors->name);

    uint32_t rows = (uint32_t)min64(frame.count, pass->search->candidates - frame.first_row);
    for (size_t i = 0; i < rows; i++) {
        const float *vector = searcher->frame.values + i * dimensions;
        searcher->lengths[i] = vector_length(vector, dimensions);
        put_unit(searcher->units + i * dimensions, 1, vector, dimensions, searcher->lengths[i]);
    }
    struct cosine_screen screen = {pass->count,          dimensions, pass->panels,
                                   searcher->thresholds, offer,      searcher};
    for (uint32_t first = 0; first < rows; first += MOST_SCREENED_ROWS)
        screen_rows(&screen, searcher->units + first * dimensions, frame.first_row + first,
                    (uint32_t)min64(MOST_SCREENED_ROWS, rows - first));
    progress_add(rows);
}

static void start_searcher(const struct pass *pass, struct searcher *searcher) {
    searcher->pass = pass;
    searcher->best = allocate(pass->count, sizeof *searcher->best);
    size_t columns = round_up(pass->count, PANEL_WIDTH);
    searcher->thresholds = allocate(columns, sizeof *searcher->thresholds);
    for (size_t query = pass->count; query < columns; query++)
        searcher->thresholds[query] = INFINITY;
    for (size_t query = 0; query < pass->count; query++) {
        searcher->best[query] = (struct top_k){.k = pass->search->top};
        searcher->thresholds[query] = pass->has_direction[query] ? -INFINITY : INFINITY;
    }
}

static void give_answers(const struct pass *pass, unsigned threads) {
    const struct vector_search *search = pass->search;
    for (size_t query = 0; query < pass->count; query++) {
        struct top_k *best = &pass->searchers[0].best[query];
        for (unsigned thread = 1; thread < threads; thread++)
            top_k_take(best, &pass->searchers[thread].best[query]);
        top_k_sort(best);
        search->answer(search->context, pass->first + query,
                       pass->has_direction[query] ? best : NULL);
        top_k_free(best);
    }
}

static size_t panel_bytes(const struct pass *pass) {
    return round_up(pass->count, PANEL_WIDTH) * pass->dimensions * sizeof *pass->panels;
}

static void run_pass(struct pass pass, unsigned threads) {
    const struct vector_search *search = pass.search;
    pass.directions = allocate_zeroed(pass.count * pass.dimensions, sizeof *pass.directions);
    pass.panels = pages_map(panel_bytes(&pass));
    pass.has_direction = allocate(pass.count, sizeof *pass.has_direction);
    pass.searchers = allocate_zeroed(threads, sizeof *pass.searchers);
    for (size_t query = 0; query < pass.count; query++)
        pass.has_direction[query] = make_direction(&pass, query);
    for (unsigned i = 0; i < threads; i++) start_searcher(&pass, &pass.searchers[i]);

    progress_phase("comparing", "vectors", search->candidates);
    parallel_for(threads, frame_index_find(search->vectors, search->candidates - 1) + 1,
                 search_frame, &pass);
    give_answers(&pass, threads);

    for (unsigned i = 0; i < threads; i++) {
        buffer_free(&pass.searchers[i].packed);
        free(pass.searchers[i].best);
        free(pass.searchers[i].thresholds);
    }
    free(pass.searchers);
    free(pass.has_direction);
    pages_unmap(pass.panels, panel_bytes(&pass));
    free(pass.directions);
}

void vector_search(const struct vector_search *search, const struct resources *resources) {
    if (!search->count) return;
    size_t dimensions = search->chosen->dimensions;
    size_t result_bytes =
        sizeof(struct top_k) + sizeof(float) + top_k_bytes(min64(search->top, search->candidates));
    size_t query_bytes = dimensions * (sizeof(double) + sizeof(float)) + sizeof(bool);
    struct budget budget = budget_plan(
        resources, ((size_t)search->chosen->count + PANEL_WIDTH) * dimensions * sizeof(float),
        sizeof(struct searcher) + FRAME_MAX_BYTES + result_bytes, query_bytes);
    unsigned threads = budget.threads;

    /* The first query's results are paid for with each thread. */
    size_t batch = 1 + (budget.data - query_bytes) / (query_bytes + threads * result_bytes);
    for (size_t first = 0; first < search->count; first += batch)
        run_pass((struct pass){search, first, min64(batch, search->count - first),
                               .dimensions = dimensions},
                 threads);
}
