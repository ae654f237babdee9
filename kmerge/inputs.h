/* Reads all the inputs: checks that they belong together, adds up their sums, and indexes their
 * runs. Large files stay where they are, as far as descriptors allow; the rest goes to a spill. */
#ifndef COOC_KMERGE_INPUTS_H
#define COOC_KMERGE_INPUTS_H

#include "common/matrix/frame_index.h"
#include "common/os/file.h"

struct run {
    struct frame_index frames;
    bool subtracts;
};

/* It owns everything in it. */
struct merge_inputs {
    struct header header; /* of the result, with the longest word lists */
    struct sums sums;     /* of the result */
    struct run *runs;     /* none is empty */
    size_t run_count, run_capacity;
    struct spill *spill;
    int *kept_files;
    size_t kept_count, kept_capacity;

    /* One pipe mostly brings one run, which is then the result. So where the output can be taken
     * back, the first run is written as it comes. True while that is all that has come. */
    bool is_drafted;

    /* What -S leaves for merging. */
    unsigned threads;
    size_t fan_in, spare_bytes;
};

void merge_inputs_read(struct merge_inputs *inputs, struct paths added, struct paths subtracted,
                       const struct resources *resources, struct writer *writer);

void merge_inputs_free(struct merge_inputs *inputs);

#endif
