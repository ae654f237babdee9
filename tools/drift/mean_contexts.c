#include "tools/drift/mean_contexts.h"

#include <math.h>
#include <stdlib.h>

struct mean_contexts mean_contexts_open(const struct study *study) {
    size_t samples = study->samples->count, dimensions = study->vectors->dimensions;
    struct mean_contexts contexts = {dimensions, .weights = allocate(samples, sizeof(double)),
                                     .means = allocate(samples * dimensions, sizeof(double))};
    for (enum side side = FIRST_SIDE; side < SIDES; side++)
        contexts.side_means[side] = allocate(dimensions, sizeof(double));
    return contexts;
}

void mean_contexts_close(struct mean_contexts *contexts) {
    free(contexts->weights);
    free(contexts->means);
    for (enum side side = FIRST_SIDE; side < SIDES; side++) free(contexts->side_means[side]);
}

static void add_sample(struct mean_contexts *contexts, const struct context_sums *sums,
                       size_t sample, uint32_t word) {
    const struct study *study = sums->study;
    enum side side = study->samples->at[sample].side;
    const double *sum = context_sum(sums, sample, word);
    const double *overall = study->sample_means + sample * study->vectors->row_size;
    double *mean = contexts->means + contexts->count * contexts->dimensions;
    double *side_mean = contexts->side_means[side];
    double scale = 1 / context_weight(sums, sample, word);
    double weight = sqrt(context_weight(sums, sample, word));
    for (size_t i = 0; i < contexts->dimensions; i++) {
        mean[i] = sum[i] * scale - overall[i];
        side_mean[i] += weight * mean[i];
    }
    contexts->weights[contexts->count++] = weight;
    contexts->side_weights[side] += weight;
    contexts->first_side_count += side == FIRST_SIDE;
}

void mean_contexts_fill(struct mean_contexts *contexts, const struct context_sums *sums,
                        uint32_t word) {
    contexts->count = contexts->first_side_count = 0;
    for (enum side side = FIRST_SIDE; side < SIDES; side++) {
        contexts->side_weights[side] = 0;
        memset(contexts->side_means[side], 0, contexts->dimensions * sizeof(double));
    }
    for (size_t sample = 0; sample < sums->study->samples->count; sample++)
        if (context_weight(sums, sample, word) > 0) add_sample(contexts, sums, sample, word);
    for (enum side side = FIRST_SIDE; side < SIDES; side++)
        for (size_t i = 0; i < contexts->dimensions; i++)
            contexts->side_means[side][i] /= contexts->side_weights[side];
}
