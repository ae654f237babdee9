/* One step of training, for the CPU and the GPU alike.
 *
 * It is GloVe's AdaGrad step with three changes. A step moves one of its cell's two vectors, so
 * that no two threads write the same one. A vector's components share one sum of squared gradients,
 * the mean of those that GloVe keeps. And a vector stops where its cell's error is 0: against the
 * long vectors of a large corpus's frequent words, it would overshoot further with each step. */
#ifndef COOC_TRAIN_RULE_H
#define COOC_TRAIN_RULE_H

#include "common/base/bytes.h"

#include <math.h>

enum { MOST_ALPHA = 100 };

struct rule {
    float log_x_max, alpha, rate;
    float clip; /* the largest root mean square of a gradient */
    float dimensions;
};

/* What a word or a context has beside its vector. */
struct scalars {
    float bias;
    float mean_square;          /* of the vector's components */
    float vector_sum, bias_sum; /* AdaGrad's sums of squared gradients, which start at 1 */
};

/* What a step needs to know of its cell, and of the side that stays still. */
struct target {
    float value; /* what the dot product plus the moving bias should equal */
    float weight, mean_square;
};

#ifdef __CUDA_ARCH__
#define INVERSE_ROOT(x) rsqrtf(x)
#else
#define INVERSE_ROOT(x) (1 / sqrtf(x))
#endif

HOST_AND_DEVICE static inline struct target target_of(struct rule rule, float log_count,
                                                      struct scalars still) {
    float weight = log_count < rule.log_x_max ? expf(rule.alpha * (log_count - rule.log_x_max)) : 1;
    struct target target = {log_count - still.bias, weight, still.mean_square};
    return target;
}

/* Moves the bias and the sums, and adds twice the cell's cost to `costs`. Returns the multiple of
 * the still vector that is to be added to the moving one. */
HOST_AND_DEVICE static inline float take_step(struct rule rule, struct target target, float product,
                                              struct scalars *moving, float *costs) {
    float error = product + (moving->bias - target.value), slope = target.weight * error;
    float step = rule.rate * target.weight, square = slope * slope * target.mean_square;
    *costs += slope * error;
    moving->bias -= slope * INVERSE_ROOT(moving->bias_sum);
    moving->bias_sum += slope * slope;
    if (square > rule.clip * rule.clip) {
        step *= rule.clip * INVERSE_ROOT(square);
        square = rule.clip * rule.clip;
    }
    step *= INVERSE_ROOT(moving->vector_sum);
    moving->vector_sum += rule.rate * rule.rate * square;
    float length_squared = target.mean_square * rule.dimensions;
    if (step * length_squared > 1) step = 1 / length_squared;
    return -step * error;
}

#endif
