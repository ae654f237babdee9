// The GPU's inner loop.
#ifndef COOC_TRAIN_GPU_STEPS_CUH
#define COOC_TRAIN_GPU_STEPS_CUH

#include "common/gpu/runtime.cuh"

extern "C" {
#include "tools/train/backend.h"
}

// All the arrays are the card's.
struct Steps {
    struct rule rule;
    model present, next;
    csr round[2];
    float *costs;
};

void launch_steps(const Steps &steps);

#endif
