/* Writes the vocabulary. */
#ifndef COOC_VOCAB_PRINT_H
#define COOC_VOCAB_PRINT_H

#include "common/os/output.h"
#include "common/wordcount/rank.h"

/* Writes the old words, then as many of the ranked ones as there is room for. It frees the runs
 * and their list, and returns the number of lines. */
uint64_t print_vocabulary(struct output *output, const struct selection *selection,
                          struct totals *totals, struct run_list *ranked);

#endif
