/* Shares out -S. */
#ifndef COOC_KMERGE_PLAN_H
#define COOC_KMERGE_PLAN_H

#include "common/os/budget.h"
#include "kmerge/outline.h"

struct merge_plan {
    unsigned threads;
    size_t spill_bytes;    /* memory for the runs that come from pipes */
    size_t fan_in;         /* the most runs that are merged at once */
    size_t spare_bytes;    /* for frames that wait to be written */
    size_t renumber_cells; /* the most cells that are renumbered at once */
};

/* The longer the outline's word list, the less is left. Fails if -S is too small. */
struct merge_plan plan_merge(const struct outline *outline, const struct resources *resources);

#endif
