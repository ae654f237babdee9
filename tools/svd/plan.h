/* Chooses the device and the size of the bases, or refuses a job that does not fit -S. */
#ifndef COOC_SVD_PLAN_H
#define COOC_SVD_PLAN_H

#include "common/os/budget.h"
#include "tools/svd/backend.h"

/* The GPU starts on a thread of its own, while the matrix is loaded. */
struct plan {
    struct shape shape;
    struct device_request request;
    const struct resources *resources;
    size_t cpu_capacity; /* 0 if the CPU's bases do not fit */
    struct device_opening gpu;
};

/* The caller sets the first three fields, and this fills in the shape's capacities and threads. The
 * struct must not move until plan_open_backend(). */
void plan_start(struct plan *plan);

struct backend *plan_open_backend(struct plan *plan);

#endif
