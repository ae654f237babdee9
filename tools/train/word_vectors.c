#include "tools/train/word_vectors.h"

#include "common/matrix/vector_writer.h"

struct word_vectors {
    const struct model *model;
    bool *const *has_cells; /* a vector with no cells is still random, and is left out */
    bool uses[2];
};

static void fill(const void *context, uint32_t row, float *values) {
    const struct word_vectors *self = context;
    size_t dimensions = self->model->dimensions;
    memset(values, 0, dimensions * sizeof *values);
    for (enum side side = WORDS; side <= CONTEXTS; side++) {
        if (!self->uses[side] || !self->has_cells[side][row]) continue;
        const float *vector = model_vector(self->model, side, row);
        for (size_t d = 0; d < dimensions; d++) values[d] += vector[d];
    }
}

void write_word_vectors(struct writer *writer, const struct header *header,
                        struct training *training, enum vector_choice choice) {
    struct word_vectors self = {training_model(training),
                                training->task.rounds.has_cells,
                                {choice != CONTEXT_VECTORS, choice != WORD_VECTORS}};
    vectors_write(writer, training->task.threads, (struct vector_source){header, fill, &self});
}
