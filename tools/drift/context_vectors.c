#include "tools/drift/context_vectors.h"

#include "common/base/memory.h"
#include "common/matrix/scan.h"

/* A word with this share of the contexts has half the weight of a rare one, so that function words
 * do not swamp the mean. */
#define SMOOTHING 1e-3

struct context_vectors context_vectors_plan(const struct header *header) {
    return (struct context_vectors){header->rows.count, header->dimensions,
                                    .row_size = round_up(header->dimensions + 1, ROW_STEP)};
}

static void copy_frame(void *context, struct scan_job *job, const struct vectors *frame) {
    (void)job;
    const struct context_vectors *vectors = context;
    for (uint32_t i = 0; i < frame->count; i++)
        memcpy(context_row(vectors, ID_FIRST_WORD + frame->first_row + i),
               frame->values + i * vectors->dimensions, vectors->dimensions * sizeof(float));
}

void context_vectors_read(struct context_vectors *vectors, struct reader *reader,
                          unsigned threads) {
    vectors->values = pages_map(context_vectors_bytes(vectors));
    reader_next_part(reader, NULL);
    scan_part(reader, threads, &(struct visitor){.context = vectors, .vectors = copy_frame});
    reader_finish(reader);
}

void context_vectors_weigh(const struct context_vectors *vectors, uint32_t id, double share) {
    float *row = context_row(vectors, id), weight = (float)(SMOOTHING / (SMOOTHING + share));
    for (size_t i = 0; i < vectors->dimensions; i++) row[i] *= weight;
    row[vectors->dimensions] = weight;
}

void context_vectors_free(struct context_vectors *vectors) {
    pages_unmap(vectors->values, context_vectors_bytes(vectors));
}
