/* Starts CUDA while a program waits for its input. Starting takes a third of a second or more,
 * which would slow down a small job. So it is done only if the input is slow to begin, as it is
 * when encode -m has a large text to read first. */
#ifndef COOC_GPU_EARLY_START_H
#define COOC_GPU_EARLY_START_H

#include "common/gpu/device.h"

#include <semaphore.h>

/* It must not be moved between the calls. */
struct early_start {
    bool has_thread;
    pthread_t thread;
    sem_t has_input;
};

/* Starts CUDA in the background unless early_start_input() follows soon. A failure is left for
 * device_open() to find. */
void early_start_begin(struct early_start *start, struct device_request request, unsigned threads);
void early_start_input(struct early_start *start);

/* Call before the program exits. */
void early_start_end(struct early_start *start);

#endif
