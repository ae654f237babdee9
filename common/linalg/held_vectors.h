/* A whole stream of vectors in memory, with their lengths. */
#ifndef COOC_LINALG_HELD_VECTORS_H
#define COOC_LINALG_HELD_VECTORS_H

#include <stddef.h>
#include <stdint.h>

struct reader;

/* It owns its arrays. */
struct held_vectors {
    uint32_t count, dimensions;
    float *values;
    double *lengths;
};

static inline float *held_vector(const struct held_vectors *vectors, size_t row) {
    return vectors->values + row * vectors->dimensions;
}

size_t held_vectors_bytes(uint32_t count, uint32_t dimensions);

/* The memory that each thread takes to read or write vectors. */
#define VECTOR_THREAD_BYTES ((size_t)10 << 20)

/* Reads a stream from just past its header to its end. Any rows from the stream's last up to
 * `count` are zeros. */
struct held_vectors held_vectors_read(struct reader *reader, uint32_t count, unsigned threads);
void held_vectors_free(struct held_vectors *vectors);

#endif
