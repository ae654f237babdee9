/* Reads all the inputs: checks that they belong together, adds up their sums, and finds their runs
 * a place. Large files stay where they are, as far as descriptors allow; the rest is stored. */
#ifndef COOC_KMERGE_GATHER_H
#define COOC_KMERGE_GATHER_H

#include "common/format/header.h"
#include "common/format/sums.h"
#include "common/os/budget.h"
#include "kmerge/run.h"

/* It owns everything in it. */
struct gathering {
    struct header header; /* of the result, with the longest word lists */
    struct sums sums;     /* of the result */
    struct run *runs;     /* none is empty */
    size_t run_count, run_capacity;
    struct store store;
    int *kept_files;
    size_t kept_count, kept_capacity;

    /* What -S leaves for merging. */
    unsigned threads;
    size_t fan_in, spare_bytes;
};

/* The operands, or standard input, less the `subtracted` files. */
void gather(struct gathering *gathering, struct paths added, struct paths subtracted,
            const struct resources *resources);

void gathering_free(struct gathering *gathering);

#endif
