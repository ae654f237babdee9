/* Divides the arguments of cooc compare between its two sides, and gathers the corpus of each. */
#ifndef COOC_COOC_TWO_CORPORA_H
#define COOC_COOC_TWO_CORPORA_H

#include "common/compare/sides.h"
#include "tools/cooc/reading.h"

/* The readings point at the requests, so it must not be moved. */
struct two_corpora {
    struct request requests[SIDES]; /* with the flags that hold for that side */
    struct reading readings[SIDES];
    struct corpus pool; /* the files of the sides that are tokenized already */
};

/* If the job reads each side twice, or both sides read the same files, a pipe is wrong usage. */
void two_corpora_plan(struct two_corpora *corpora, const struct request *request, bool reads_twice);
void two_corpora_free(struct two_corpora *corpora);

/* Whether its files hold tokenized text, which keywords and drift can read by themselves. */
static inline bool needs_no_stage(const struct reading *reading) {
    return reading->corpus.kind == PROSE && !reading->tokenizes;
}

#endif
