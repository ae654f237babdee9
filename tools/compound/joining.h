/* Copies text on all threads, with its phrases joined. */
#ifndef COOC_COMPOUND_JOINING_H
#define COOC_COMPOUND_JOINING_H

#include "common/os/output.h"
#include "common/text/text_reader.h"
#include "tools/compound/phrases.h"

struct join_totals {
    uint64_t bytes, phrases; /* bytes read, and phrases joined */
};

/* `input` gives the files and the threads. */
struct join_totals join_phrases(struct text_options input, const struct phrases *phrases,
                                struct word joiner, struct output *output);

#endif
