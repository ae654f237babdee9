/* Reads all the inputs: adds them to the outline, and notes where the frames of their runs lie.
 * Large files stay where they are, as far as descriptors allow; the rest goes to a spill. */
#ifndef COOC_KMERGE_INPUTS_H
#define COOC_KMERGE_INPUTS_H

#include "common/matrix/frame_index.h"
#include "common/os/file.h"
#include "kmerge/plan.h"

/* How a stream's words are numbered in the outline, before that is ranked. */
struct numbering {
    uint32_t words;
    bool is_own;     /* or else each word has the same id there */
    uint64_t offset; /* in the spill, of the outline's id for each word */
};

struct run {
    struct frame_index frames;
    bool subtracts;
    struct numbering numbering;
};

/* It owns everything in it. */
struct merge_inputs {
    struct outline outline;
    struct merge_plan plan;
    const char *culprit; /* what a message about the result as a whole names */

    struct run *runs; /* none is empty */
    size_t run_count, run_capacity;
    struct spill *spill;
    int *kept_files;
    size_t kept_count, kept_capacity;

    /* One pipe mostly brings one run, which is then the result. So where the output can be taken
     * back, the first run is written as it comes. True while that is all that has come. */
    bool is_drafted;
};

void merge_inputs_read(struct merge_inputs *inputs, struct paths added, struct paths subtracted,
                       const struct resources *resources, struct writer *writer);

/* Takes the run over, unless it is empty. */
void merge_inputs_add(struct merge_inputs *inputs, struct run run);

/* Gives back the memory and the disk space of a run that will not be read again. */
void run_release(const struct run *run);

void merge_inputs_free(struct merge_inputs *inputs);

#endif
