/* A run of training: plans its memory, loads the counts, and takes the model through the epochs. */
#ifndef COOC_TRAIN_TRAINING_H
#define COOC_TRAIN_TRAINING_H

#include "common/format/reader.h"
#include "tools/train/backend.h"

struct training_options {
    size_t dimensions, epochs;
    double x_max, alpha, rate, clip;
    uint64_t seed;
    struct device_request request;
    const char *name, *rate_flag; /* for messages: the counts' file, and the rate's flag */
};

/* As GloVe's. */
#define TRAINING_DEFAULTS .epochs = 25, .x_max = 100, .alpha = 0.75, .rate = 0.05, .clip = 100

struct training {
    struct task task; /* its model may be changed before the first epoch */
    struct training_options options;
    struct backend *backend;
    size_t epochs_done;
    double cost;     /* the mean cost of the last epoch */
    char report[64]; /* the epoch and its cost, as text */
};

/* Reads the counts to their end. The struct must not move until it is closed. */
void training_open(struct training *training, struct reader *counts,
                   struct training_options options, const struct resources *resources);

/* False once all are done. Fails if training diverges. */
bool training_next_epoch(struct training *training);

/* The model as it is now, whose values are finite. */
const struct model *training_model(struct training *training);

void training_close(struct training *training);

#endif
