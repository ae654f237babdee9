/* Reads all the inputs: adds them to the outline, and notes where the frames of their runs lie.
 * Large files are kept open and read again later, while there are descriptors to spare. The frames
 * of other inputs are copied to a spill. */
#ifndef COOC_KMERGE_INPUTS_H
#define COOC_KMERGE_INPUTS_H

#include "common/matrix/frame_index.h"
#include "common/os/file.h"
#include "kmerge/plan.h"

/* Maps a stream's word ids to those of the outline, as they are before outline_rank(). */
struct numbering {
    uint32_t words;
    bool is_own;     /* if false, the ids are the same and there is no table */
    uint64_t offset; /* in the spill, of a table with the outline's id for each word */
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
    const char *culprit; /* the file to name in a message about the whole result */

    struct run *runs; /* none is empty */
    size_t run_count, run_capacity;
    struct spill *spill;
    int *kept_files;
    size_t kept_count, kept_capacity;

    /* A single pipe usually brings one run, which is then the result. So if the output allows a
     * draft (draft.h), the first run is written as it arrives. This is true until anything else
     * arrives. */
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
