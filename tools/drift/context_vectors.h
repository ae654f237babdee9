/* The words' vectors, weighted for use as contexts. */
#ifndef COOC_DRIFT_CONTEXT_VECTORS_H
#define COOC_DRIFT_CONTEXT_VECTORS_H

#include "common/format/id_frame.h"
#include "common/format/reader.h"

enum { ROW_STEP = 8, CACHE_LINE = 64 };

/* A row is a word's vector times its weight, then that weight, and then zeros up to a multiple of
 * ROW_STEP. So the sum of some rows ends with their total weight. It owns its values. */
struct context_vectors {
    uint32_t words;
    size_t dimensions, row_size;
    float *values; /* a row for each id; those of the break and the gap are zeros */
};

/* Sets the sizes, and leaves the values for context_vectors_read(). */
struct context_vectors context_vectors_plan(const struct header *header);

static inline size_t context_vectors_bytes(const struct context_vectors *vectors) {
    return ((size_t)vectors->words + ID_FIRST_WORD) * vectors->row_size * sizeof *vectors->values;
}

/* Reads the rest of the stream. The rows have no weights yet. */
void context_vectors_read(struct context_vectors *vectors, struct reader *reader, unsigned threads);

/* Scales a word's row by its weight. The greater its `share` of all contexts, the less it
 * weighs. */
void context_vectors_weigh(const struct context_vectors *vectors, uint32_t id, double share);

static inline float *context_row(const struct context_vectors *vectors, uint32_t id) {
    return vectors->values + id * vectors->row_size;
}

SPECIALISED void fetch_bytes(const void *from, size_t bytes) {
    for (size_t at = 0; at < bytes; at += CACHE_LINE) __builtin_prefetch((const char *)from + at);
}

SPECIALISED void fetch_context_row(const struct context_vectors *vectors, uint32_t id) {
    fetch_bytes(context_row(vectors, id), vectors->row_size * sizeof *vectors->values);
}

void context_vectors_free(struct context_vectors *vectors);

#endif
