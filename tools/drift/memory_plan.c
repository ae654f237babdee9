#include "tools/drift/memory_plan.h"

#include "tools/drift/explanation.h"
#include "tools/drift/shift_test.h"

/* For each word: its census, its place in two choices, its test and its explanation, and 64 bytes
 * to sort and group those. */
#define WORD_BYTES                                                                                 \
    (sizeof(struct word_census) + 2 * CHOICE_WORD_BYTES + sizeof(struct shift) +                   \
     sizeof(struct explanation) + 64)

/* Half of the data is the text, three eighths are sums, and the rest is lists of contexts. The data
 * gets at least as much as the vectors, so that the passes through the text are no more for a large
 * vocabulary than for a small one. */
struct budget plan_memory(struct study *study, const struct resources *resources, size_t samples) {
    const struct context_vectors *vectors = study->vectors;
    size_t ids = id_count(study), one_word_sums = samples * vectors->row_size * sizeof(double);
    size_t fixed = context_vectors_bytes(vectors) + ids * WORD_BYTES + 2 * one_word_sums;
    size_t per_thread = HELD_READING_BYTES + shift_test_bytes(samples, vectors->dimensions) +
                        ids * max64(CENSUS_THREAD_BYTES, EXPLANATION_THREAD_BYTES);
    struct budget budget =
        budget_plan(resources, fixed, per_thread, context_vectors_bytes(vectors));
    study->threads = budget.threads;
    study->sum_bytes = budget.data / 8 * 3;
    study->list_bytes = budget.data / 8 / budget.threads;
    return (struct budget){budget.threads, budget.data / 2};
}
