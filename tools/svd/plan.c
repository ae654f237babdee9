#include "tools/svd/plan.h"

#include "common/base/bytes.h"
#include "common/os/machine.h"
#include "tools/svd/lanczos.h"

/* The model behind `auto`: a GPU's time is mostly start-up, so it wins once the CPU would take
 * longer than that. The costs are for each vector of a full basis. */
#define GPU_SECONDS 0.5
#define CPU_SECONDS_A_CELL 0.25e-9
#define CPU_SECONDS_A_BASIS_VALUE 0.1e-9

static bool repays_gpu(const struct shape *shape) {
    double capacity = (double)shape->most_capacity,
           rows = (double)shape->sizes[LEFT] + shape->sizes[RIGHT];
    double seconds = capacity * ((double)shape->cells * CPU_SECONDS_A_CELL +
                                 rows * capacity * CPU_SECONDS_A_BASIS_VALUE);
    return seconds > GPU_SECONDS * shape->threads;
}

/* The back end's `back_end` bytes are not touched until the transpose's scratch is freed. */
static size_t host_bytes(const struct shape *shape, size_t back_end) {
    return csr_bytes(shape->sizes[LEFT], shape->cells) +
           csr_bytes(shape->sizes[RIGHT], shape->cells) +
           max64(csr_transpose_bytes(shape->sizes[RIGHT]), back_end);
}

static size_t bytes_on_cpu(const struct shape *shape, size_t capacity) {
    return host_bytes(shape, cpu_bytes(shape, capacity) + lanczos_bytes(capacity));
}

static size_t bytes_beside_gpu(const struct shape *shape) {
    size_t rows = (size_t)shape->sizes[LEFT] + shape->sizes[RIGHT];
    return host_bytes(shape, rows * round_up(shape->dimensions, BLOCK) * sizeof(float) +
                                 lanczos_bytes(shape->most_capacity));
}

/* Fails unless `bytes` fit the budget, and keeps only as many threads as fit too. */
static void require(struct plan *plan, size_t bytes) {
    plan->shape.threads = budget_threads(plan->resources, bytes, cpu_thread_bytes(&plan->shape));
}

void plan_start(struct plan *plan) {
    struct shape *shape = &plan->shape;
    lanczos_plan(shape);
    size_t memory = min64(plan->resources->memory, machine_memory("")),
           capacity = shape->most_capacity;
    while (capacity > shape->least_capacity && bytes_on_cpu(shape, capacity) > memory)
        capacity -= BLOCK;
    size_t on_cpu = bytes_on_cpu(shape, capacity), beside_gpu = bytes_beside_gpu(shape);
    plan->cpu_capacity = on_cpu <= memory ? capacity : 0;

    if (plan->request.device == DEVICE_AUTO && beside_gpu > memory)
        plan->request.device = DEVICE_CPU;
    bool may_use_cpu = plan->request.device == DEVICE_CPU ||
                       (plan->request.device == DEVICE_AUTO && plan->cpu_capacity);
    require(plan, may_use_cpu ? on_cpu : beside_gpu);

    plan->gpu = (struct device_opening){
        plan->request,
        .job = {"decomposing", shape->threads, !plan->cpu_capacity || repays_gpu(shape), shape}};
    device_start_opening(&plan->gpu);

    /* If the job fits only with a GPU and there is none, fail now, before the matrix is loaded. */
    if (plan->request.device == DEVICE_AUTO && !may_use_cpu && !device_finish_opening(&plan->gpu))
        require(plan, on_cpu);
}

struct backend *plan_open_backend(struct plan *plan) {
    struct backend *gpu = device_finish_opening(&plan->gpu);
    return gpu ? gpu : cpu_open(&plan->shape, plan->cpu_capacity);
}
