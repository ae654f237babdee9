#include "common/linalg/held_vectors.h"

#include "common/base/memory.h"
#include "common/linalg/chosen_vectors.h"
#include "common/matrix/scan.h"

#include <stdlib.h>

/* It has a spare row, so that it is never 0. */
static size_t value_bytes(uint32_t count, uint32_t dimensions) {
    return ((size_t)count + 1) * dimensions * sizeof(float);
}

size_t held_vectors_bytes(uint32_t count, uint32_t dimensions) {
    return value_bytes(count, dimensions) + count * sizeof(double);
}

static void keep_frame(void *context, struct scan_job *job, const struct vectors *frame) {
    (void)job;
    const struct held_vectors *vectors = context;
    memcpy(held_vector(vectors, frame->first_row), frame->values,
           (size_t)frame->count * vectors->dimensions * sizeof(float));
    for (size_t row = frame->first_row; row < frame->first_row + frame->count; row++)
        vectors->lengths[row] = vector_length(held_vector(vectors, row), vectors->dimensions);
}

struct held_vectors held_vectors_read(struct reader *reader, uint32_t count, unsigned threads) {
    uint32_t dimensions = reader_header(reader)->dimensions;
    struct held_vectors vectors = {count, dimensions, pages_map(value_bytes(count, dimensions)),
                                   allocate_zeroed(count, sizeof *vectors.lengths)};
    reader_next_part(reader, NULL);
    scan_part(reader, threads, &(struct visitor){&vectors, .vectors = keep_frame});
    reader_finish(reader);
    return vectors;
}

void held_vectors_free(struct held_vectors *vectors) {
    pages_unmap(vectors->values, value_bytes(vectors->count, vectors->dimensions));
    free(vectors->lengths);
}
