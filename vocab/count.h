/* Reads the inputs into the totals. Both functions return the number of tokens or lines read. */
#ifndef COOC_VOCAB_COUNT_H
#define COOC_VOCAB_COUNT_H

#include "common/text/text_reader.h"
#include "common/wordcount/shared_counts.h"

/* What counting takes for each thread, with so many threads, besides the totals. */
size_t count_thread_memory(unsigned threads);

uint64_t count_text(struct totals *totals, const struct text_options *inputs);

/* Holds one vocabulary at a time, whole, since a word that it repeats must be found. */
uint64_t count_vocabularies(struct totals *totals, const struct text_options *inputs);

#endif
