/* The CPU's inner loop. */
#ifndef COOC_TRAIN_CPU_STEPS_H
#define COOC_TRAIN_CPU_STEPS_H

#include "tools/train/backend.h"

/* The word vectors, or the context vectors, from `first` up to `end`. */
struct rows {
    const struct task *task;
    const struct model *next;
    enum side side;
    const struct csr *round;
    uint32_t first, end;
};

/* Takes the round's steps for these vectors, and writes the results to the next model. */
void step_rows(const struct rows *rows);

#endif
