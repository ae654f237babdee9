#include "common/format/vector_frame.h"

#include "common/base/memory.h"

#include <float.h>
#include <math.h>

bool are_finite(const float *values, size_t count) {
    unsigned finite = 1;
    for (size_t i = 0; i < count; i++) finite &= fabsf(values[i]) <= FLT_MAX;
    return finite;
}

static void pack_floats(struct buffer *out, struct frame frame, const float *values, size_t count) {
    frame.size = (uint32_t)(count * sizeof *values);
    memcpy(frame_begin(out, frame.size), values, frame.size);
    frame_end(out, frame);
}

void vectors_pack(struct buffer *out, const struct vectors *vectors, uint32_t dimensions) {
    struct frame frame = {.tag = TAG_VECTORS,
                          .count = vectors->count,
                          .first_row = vectors->first_row,
                          .last_row = vectors->first_row + vectors->count - 1};
    pack_floats(out, frame, vectors->values, (size_t)vectors->count * dimensions);
}

void singular_values_pack(struct buffer *out, const struct header *header) {
    pack_floats(out, (struct frame){.tag = TAG_SINGULAR_VALUES, .count = header->dimensions},
                header->singular_values, header->dimensions);
}

static bool unpack_floats(float *values, size_t count, const struct frame *frame) {
    if (frame->size != count * sizeof *values) return false;
    return are_finite(memcpy(values, frame->payload, frame->size), count);
}

void vectors_unpack(struct vectors *vectors, const struct frame *frame, uint32_t dimensions,
                    const char *name) {
    frame_verify(frame, name);
    vectors->first_row = frame->first_row;
    vectors->count = frame->count;
    if (!unpack_floats(vectors->values, (size_t)frame->count * dimensions, frame))
        fail_damaged(name, "a frame of vectors is malformed");
}

void singular_values_unpack(struct header *header, const struct frame *frame, const char *name) {
    frame_verify(frame, name);
    header->singular_values = allocate(header->dimensions, sizeof(float));
    if (frame->count != header->dimensions ||
        !unpack_floats(header->singular_values, header->dimensions, frame))
        fail_damaged(name, "its singular values are malformed");
}
