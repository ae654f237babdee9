/* Holds another tool's vectors until all have been read, since a stream lists all its words before
 * its first vector. */
#ifndef COOC_TALLY_VECTOR_STORE_H
#define COOC_TALLY_VECTOR_STORE_H

#include "common/format/writer.h"
#include "common/os/spill.h"
#include "common/text/text_reader.h"

/* To start, set `values` and zero the rest. It owns everything in it. */
struct vector_store {
    struct spill *values;
    struct words words;
    uint32_t dimensions; /* 0 until the first input has said */
};

/* Takes note of an input's dimensions, or fails if a stream cannot hold them. */
void vector_store_expect(struct vector_store *store, uint64_t dimensions, const char *name);

/* Adds the values of the last `count` of `words`. */
void vector_store_add(struct vector_store *store, const float *values, size_t count);

/* Writes the stream, frees the store, and returns how many vectors it wrote. */
uint32_t vector_store_write(struct vector_store *store, struct writer *writer, unsigned threads);

/* A first line of `count dimensions`. */
struct heading {
    uint64_t count, dimensions;
};
bool heading_parse(struct word count, struct word dimensions, struct heading *heading);

/* For budget_plan(): a thread's blocks, with their lines and values, and later its frames. */
#define VECTOR_INPUT_THREAD_BYTES (TEXT_THREAD_MEMORY + 10 * MIB)

/* from_word2vec.c and from_word2vec_binary.c */
void read_word2vec(struct vector_store *store, struct text_options inputs);
void read_word2vec_binary(struct vector_store *store, struct text_options inputs);

#endif
