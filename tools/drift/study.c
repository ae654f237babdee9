/* The census goes through the text twice, since the samples' means need the words' weights. */
#include "tools/drift/study.h"

#include "common/os/progress.h"
#include "common/threads/threads.h"
#include "tools/drift/windows.h"

#include <stdlib.h>

struct sample_count {
    uint64_t tokens, contexts;
};

_Static_assert(sizeof(struct sample_count) == CENSUS_THREAD_BYTES, "the budget allows for them");

/* Returns the counts by id, for the caller to free. */
static struct sample_count *count_sample(const struct study *study, size_t number) {
    struct sample_count *counts = allocate_zeroed(id_count(study), sizeof *counts);
    struct windows windows = {0};
    for (windows_start(&windows, study->samples, number, study->reach); windows_next(&windows);) {
        uint16_t contexts[STRETCH_IDS];
        count_contexts(contexts, &windows);
        for (size_t i = 0; i < windows.count; i++) {
            struct sample_count *count = &counts[windows.ids[i]];
            count->tokens++;
            count->contexts += contexts[i];
        }
    }
    windows_free(&windows);
    progress_add(1);
    return counts;
}

static void add_to_census(void *context, size_t number, unsigned thread) {
    (void)thread;
    const struct study *study = context;
    enum side side = study->samples->at[number].side;
    struct sample_count *counts = count_sample(study, number);
    for (uint32_t id = ID_FIRST_WORD; id < id_count(study); id++) {
        if (!counts[id].tokens) continue;
        struct word_census *census = &study->census[id];
        __atomic_fetch_add(&census->frequencies[side], counts[id].tokens, __ATOMIC_RELAXED);
        __atomic_fetch_add(&census->contexts, counts[id].contexts, __ATOMIC_RELAXED);
        __atomic_fetch_add(&census->samples[side], counts[id].contexts > 0, __ATOMIC_RELAXED);
    }
    free(counts);
}

static void weigh_vectors(const struct study *study) {
    uint64_t total = 0;
    for (uint32_t id = ID_FIRST_WORD; id < id_count(study); id++)
        total += study->census[id].contexts;
    for (uint32_t id = ID_FIRST_WORD; id < id_count(study); id++)
        if (study->census[id].contexts)
            context_vectors_weigh(study->vectors, id,
                                  (double)study->census[id].contexts / (double)total);
}

/* Windows are symmetric, so a word is a context as often as it has one. */
static void find_sample_mean(void *context, size_t number, unsigned thread) {
    (void)thread;
    const struct study *study = context;
    size_t row_size = study->vectors->row_size;
    double *mean = study->sample_means + number * row_size;
    struct sample_count *counts = count_sample(study, number);
    for (uint32_t id = ID_FIRST_WORD; id < id_count(study); id++) {
        double times = (double)counts[id].contexts;
        const float *row = context_row(study->vectors, id);
        if (times > 0)
            for (size_t i = 0; i < row_size; i++) mean[i] += times * row[i];
    }
    free(counts);
    double weight = mean[study->vectors->dimensions];
    if (weight > 0)
        for (size_t i = 0; i < row_size; i++) mean[i] /= weight;
}

void study_take_census(struct study *study) {
    size_t samples = study->samples->count;
    study->census = allocate_zeroed(id_count(study), sizeof *study->census);
    study->sample_means = allocate_zeroed(samples * study->vectors->row_size, sizeof(double));
    progress_phase("counting", "samples", 2 * samples);
    parallel_for(study->threads, samples, add_to_census, study);
    weigh_vectors(study);
    parallel_for(study->threads, samples, find_sample_mean, study);
}

void study_free(struct study *study) {
    free(study->census);
    free(study->sample_means);
}
