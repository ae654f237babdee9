/* Writes a whole stream of vectors, packing them on all threads. */
#ifndef COOC_MATRIX_VECTOR_WRITER_H
#define COOC_MATRIX_VECTOR_WRITER_H

#include "common/format/writer.h"

struct vector_source {
    const struct header *header; /* with its `dimensions` set */
    /* Writes one row's finite values. It is called once for each row, on any thread. */
    void (*fill)(const void *context, uint32_t row, float *values);
    const void *context;
};

/* Writes the header and the vectors, and closes the writer. */
void vectors_write(struct writer *writer, unsigned threads, struct vector_source source);

#endif
