#include "tools/train/model.h"

#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/threads/threads.h"

#include <stdlib.h>

enum { SLICE_VECTORS = 2048 };

struct model model_shape(uint32_t words, uint32_t contexts, size_t dimensions) {
    return (struct model){
        {words, contexts}, dimensions, .stride = round_up(dimensions, LINE_FLOATS)};
}

static size_t vector_bytes(const struct model *model, enum side side) {
    return model->sizes[side] * model->stride * sizeof(float);
}

size_t model_bytes(const struct model *model) {
    size_t bytes = 0;
    for (enum side side = WORDS; side <= CONTEXTS; side++)
        bytes += vector_bytes(model, side) + model->sizes[side] * sizeof(struct scalars);
    return bytes;
}

void model_measure(const struct model *model, enum side side, size_t id) {
    const float *vector = model_vector(model, side, id);
    float squares = 0;
    for (size_t d = 0; d < model->dimensions; d++) squares += vector[d] * vector[d];
    model->scalars[side][id].mean_square = squares / (float)model->dimensions;
}

struct starting {
    const struct model *model;
    enum side side;
    uint64_t seed;
};

static void randomise_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct starting *job = context;
    const struct model *model = job->model;
    float scale = 1 / (float)model->dimensions;
    size_t end = min64((slice + 1) * SLICE_VECTORS, model->sizes[job->side]);
    for (size_t id = slice * SLICE_VECTORS; id < end; id++) {
        uint64_t seed = random_bits(job->seed, id);
        float *vector = model_vector(model, job->side, id);
        for (size_t d = 0; d < model->dimensions; d++) vector[d] = scale * random_centred(seed, d);
        model->scalars[job->side][id] = (struct scalars){
            scale * random_centred(seed, model->dimensions), .vector_sum = 1, .bias_sum = 1};
        model_measure(model, job->side, id);
    }
}

void model_allocate(struct model *model) {
    for (enum side side = WORDS; side <= CONTEXTS; side++) {
        model->vectors[side] = pages_map(vector_bytes(model, side));
        model->scalars[side] = allocate_zeroed(model->sizes[side], sizeof(struct scalars));
    }
}

void model_randomise(const struct model *model, uint64_t seed, unsigned threads) {
    for (enum side side = WORDS; side <= CONTEXTS; side++)
        parallel_for(threads, divide_up(model->sizes[side], SLICE_VECTORS), randomise_slice,
                     &(struct starting){model, side, random_bits(seed, side)});
}

bool model_is_finite(const struct model *model) {
    for (enum side side = WORDS; side <= CONTEXTS; side++)
        for (size_t id = 0; id < model->sizes[side]; id++)
            if (!isfinite(model->scalars[side][id].mean_square + model->scalars[side][id].bias))
                return false;
    return true;
}

void model_free(struct model *model) {
    for (enum side side = WORDS; side <= CONTEXTS; side++) {
        pages_unmap(model->vectors[side], vector_bytes(model, side));
        free(model->scalars[side]);
    }
}
