/* Reads vectors, moves them by their words' spelling, and writes them at length 1. */
#ifndef COOC_SUBWORDS_SUBWORDS_H
#define COOC_SUBWORDS_SUBWORDS_H

#include "common/format/reader.h"
#include "common/format/writer.h"
#include "common/os/budget.h"

/* The paths of -V and --add, or NULL. */
struct subwords_options {
    const char *vocabulary, *added;
};

/* Reads the whole input, closes the writer, and returns how many words were added. */
uint32_t apply_subwords(struct reader *reader, struct writer *writer,
                        struct subwords_options options, const struct resources *resources);

#endif
