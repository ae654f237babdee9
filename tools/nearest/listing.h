/* The result: lines of `word<TAB>word<TAB>number`. */
#ifndef COOC_NEAREST_LISTING_H
#define COOC_NEAREST_LISTING_H

#include "common/base/words.h"
#include "common/os/output.h"

/* A zeroed struct with `output` set is ready. It owns the output. */
struct listing {
    struct output *output;
    struct buffer text;
    uint64_t lines;
};

void listing_add(struct listing *listing, struct word word, struct word other, const char *number);
void listing_close(struct listing *listing);

#endif
