#include "tools/drift/context_sums.h"

#include "common/threads/threads.h"
#include "tools/drift/row_sum.h"

#include <math.h>

enum { TOKENS_AHEAD = 4 };

static size_t word_bytes(const struct study *study) {
    return study->samples->count * study->vectors->row_size * sizeof(double);
}

static uint64_t all_tokens(const struct samples *samples) {
    return samples->tokens[FIRST_SIDE] + samples->tokens[SECOND_SIDE];
}

/* A larger batch needs more new pages, and a smaller one more passes through the text. The two
 * cost about the same at the size that is called `best` here, so more memory is not taken. */
struct context_sums context_sums_open(const struct study *study, const struct word_choice *choice) {
    double all_bytes = (double)choice->count * (double)word_bytes(study);
    size_t best = (size_t)(2 * sqrt(all_bytes * (double)all_tokens(study->samples)));
    size_t capacity = max64(1, min64(study->sum_bytes, best) / word_bytes(study));
    capacity = min64(capacity, choice->count);
    return (struct context_sums){study, choice, .capacity = capacity,
                                 .values = pages_map(capacity * word_bytes(study))};
}

void context_sums_close(struct context_sums *sums) {
    pages_unmap(sums->values, sums->capacity * word_bytes(sums->study));
}

/* The sum and the rows of a later token are fetched meanwhile, which saves a fifth of the time. */
static void add_stretch(const struct context_sums *sums, size_t sample,
                        const struct windows *windows, struct word_range words) {
    const struct context_vectors *vectors = sums->study->vectors;
    const uint32_t *ids = windows->ids, *numbers = sums->choice->numbers;
    uint32_t places[STRETCH_IDS], contexts[MOST_CONTEXTS];
    size_t count = find_tokens(places, windows, sums->choice, words), reach = windows->reach;
    const uint32_t *fetched = ids - reach;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *token = ids + places[i];
        const uint32_t *later = ids + places[min64(i + TOKENS_AHEAD, count - 1)];
        fetch_bytes(context_sum(sums, sample, numbers[*later]), vectors->row_size * sizeof(double));
        if (fetched < later - reach) fetched = later - reach;
        for (; fetched <= later + reach; fetched++) fetch_context_row(vectors, *fetched);
        add_context_rows(context_sum(sums, sample, numbers[*token]), vectors, contexts,
                         list_contexts(contexts, token, reach));
    }
}

/* A sample is one task, unless it is so long that other threads would be left waiting for it. */
static size_t task_count(const struct study *study, size_t sample) {
    uint64_t tokens = study->samples->at[sample].tokens;
    return study->threads == 1 ? 1
                               : divide_up(2 * tokens * study->threads, all_tokens(study->samples));
}

static void run_task(void *context, size_t task, unsigned thread) {
    (void)thread;
    const struct context_sums *sums = context;
    const struct study *study = sums->study;
    size_t sample = 0;
    while (task >= task_count(study, sample)) task -= task_count(study, sample++);
    struct word_range words =
        range_part(sums->choice, sums->batch, task, task_count(study, sample));
    if (!words.count) return;

    memset(context_sum(sums, sample, words.first), 0,
           words.count * study->vectors->row_size * sizeof(double));
    struct windows windows = {0};
    for (windows_start(&windows, study->samples, sample, study->reach); windows_next(&windows);)
        add_stretch(sums, sample, &windows, words);
    windows_free(&windows);
}

bool context_sums_next(struct context_sums *sums) {
    struct word_range *batch = &sums->batch;
    batch->first += batch->count;
    batch->count = (uint32_t)min64(sums->capacity, sums->choice->count - batch->first);
    if (!batch->count) return false;
    size_t tasks = 0;
    for (size_t sample = 0; sample < sums->study->samples->count; sample++)
        tasks += task_count(sums->study, sample);
    parallel_for(sums->study->threads, tasks, run_task, sums);
    return true;
}
