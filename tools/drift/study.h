/* The data that all steps of drift share: the samples, the vectors, and the counts of each word. */
#ifndef COOC_DRIFT_STUDY_H
#define COOC_DRIFT_STUDY_H

#include "common/compare/samples.h"
#include "tools/drift/context_vectors.h"

struct word_census {
    uint64_t frequencies[SIDES];
    uint64_t contexts;       /* over all its tokens; equally, how often it is a context */
    uint32_t samples[SIDES]; /* how many hold it with at least one context */
};

/* Words are numbered by their ids as id_frame.h has them, from ID_FIRST_WORD. */
struct study {
    const struct samples *samples;
    const struct context_vectors *vectors;
    size_t reach; /* of the window, to each side */
    unsigned threads;
    size_t sum_bytes;  /* the memory for context_sums.h */
    size_t list_bytes; /* the memory for explanation.h, for each thread */

    /* study_take_census() fills these, and the study owns them. */
    struct word_census *census; /* by id */
    double *sample_means;       /* for each sample, a row: the weighted mean of all its contexts */
};

static inline uint32_t id_count(const struct study *study) {
    return study->vectors->words + ID_FIRST_WORD;
}

/* Also gives the vectors their weights. */
void study_take_census(struct study *study);
void study_free(struct study *study);

/* What each thread takes for the census, for each word. */
enum { CENSUS_THREAD_BYTES = 2 * sizeof(uint64_t) };

#endif
