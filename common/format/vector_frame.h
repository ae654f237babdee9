/* The frames of a vectors stream: whole rows of 32-bit floats, and the singular values. */
#ifndef COOC_FORMAT_VECTOR_FRAME_H
#define COOC_FORMAT_VECTOR_FRAME_H

#include "common/format/frame.h"
#include "common/format/header.h"

enum { FRAME_FLOATS = FRAME_MAX_BYTES / sizeof(float) };

/* One frame's vectors, end to end. At 512 KiB, this belongs on the heap. */
struct vectors {
    uint32_t first_row, count;
    float values[FRAME_FLOATS];
};

/* The most that one frame holds. */
static inline uint32_t vectors_in_frame(uint32_t dimensions) {
    return (uint32_t)min64(FRAME_FLOATS / dimensions, FRAME_ITEMS);
}

bool are_finite(const float *values, size_t count);

/* These append one frame to `out`. */
void vectors_pack(struct buffer *out, const struct vectors *vectors, uint32_t dimensions);
void singular_values_pack(struct buffer *out, const struct header *header);

/* These verify the frame, and fail unless what it holds is sound. */
void vectors_unpack(struct vectors *vectors, const struct frame *frame, uint32_t dimensions,
                    const char *name);
void singular_values_unpack(struct header *header, const struct frame *frame, const char *name);

#endif
