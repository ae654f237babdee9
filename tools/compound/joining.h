/* Copies text on all threads, with its phrases joined. */
#ifndef COOC_COMPOUND_JOINING_H
#define COOC_COMPOUND_JOINING_H

#include "common/os/output.h"
#include "common/text/text_reader.h"
#include "tools/compound/phrases.h"

/* `input` gives the files and the threads. Returns how many phrases were joined. */
uint64_t join_phrases(struct text_options input, const struct phrases *phrases, struct word joiner,
                      struct output *output);

#endif
