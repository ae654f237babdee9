/* Turns blocks of prose into lines of words on all threads, and writes them in order. */
#ifndef COOC_TOKENIZE_TOKENIZE_BLOCKS_H
#define COOC_TOKENIZE_TOKENIZE_BLOCKS_H

#include "common/os/output.h"
#include "common/prose/prose_reader.h"

/* Returns how many lines were written. */
uint64_t write_documents(struct prose *prose, const struct style *style, unsigned threads,
                         struct output *output);

#endif
