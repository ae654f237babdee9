/* Takes the steps of training, on the CPU or the GPU.
 *
 * In a round, every word and every context takes a step for each of its cells, using the other
 * vector of the cell as it was when the round began. So a back end has two models, the present and
 * the next, and no result depends on the threads. Letting the contexts use the words' new vectors
 * gives measurably worse results. */
#ifndef COOC_TRAIN_BACKEND_H
#define COOC_TRAIN_BACKEND_H

#include "common/gpu/device.h"
#include "tools/train/rounds.h"

/* A back end borrows this until it is closed. It is opened when the model and the rounds have only
 * their sizes, and may use the rest from the first call of train() on. */
struct task {
    struct rule rule;
    struct model model;
    struct rounds rounds;
    float *costs; /* for each word: twice its cells' cost since this was last zeroed */
    unsigned threads;
};

struct backend {
    /* It is called for each round in turn, epoch after epoch. */
    void (*train)(struct backend *self, size_t round);

    /* These copy results into the task: the costs, which the caller then zeroes, and the model. */
    void (*fetch_costs)(struct backend *self);
    void (*fetch_model)(struct backend *self);

    void (*close)(struct backend *self);
};

/* The GPU's back end comes from gpu_open(), which takes the task too. */
struct backend *cpu_open(struct task *task);

#endif
