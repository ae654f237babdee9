/* Reads the inputs into the totals. Both functions return the number of tokens or lines read. */
#ifndef COOC_VOCAB_COUNT_H
#define COOC_VOCAB_COUNT_H

#include "common/text/text_reader.h"
#include "common/wordcount/shared_counts.h"

/* The memory that each of `threads` threads takes while counting, apart from the totals. */
size_t count_thread_memory(unsigned threads);

uint64_t count_text(struct totals *totals, const struct text_options *inputs);

/* Adds up vocabulary files. Each is held whole while it is read, to detect a repeated word. */
uint64_t count_vocabularies(struct totals *totals, const struct text_options *inputs);

#endif
