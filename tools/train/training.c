#include "tools/train/training.h"

#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/os/machine.h"
#include "common/os/progress.h"

#include <stdio.h>
#include <stdlib.h>

/* With fewer rounds the two sides lag behind each other, and the vectors fall short of GloVe's.
 * More take longer, since each reads and writes the whole model. */
enum { LEAST_ROUNDS = 32, LEAST_ROUND_CELLS = 1 << 16, MOST_ROUND_CELLS = 1 << 25 };

/* The memory that the model leaves is cut into this many parts. A round's cells, the loading
 * threads and a pipe's frames get one each. The rest holds rounds. */
enum { PARTS = 16 };
#define LOADING_THREAD_BYTES (4 * MIB)

/* The model behind `auto`: a GPU wins once the CPU would take longer than its start. */
#define GPU_SECONDS 0.5
#define CPU_SECONDS_A_CELL 40e-9
#define CPU_SECONDS_A_VALUE 0.5e-9

static bool repays_gpu(const struct training *training) {
    const struct task *task = &training->task;
    double cell = CPU_SECONDS_A_CELL + CPU_SECONDS_A_VALUE * (double)task->model.stride;
    return cell * (double)task->rounds.cells * (double)training->options.epochs >
           GPU_SECONDS * task->threads;
}

static size_t needed_bytes(const struct task *task) {
    return 2 * model_bytes(&task->model) + task->model.sizes[WORDS] * sizeof *task->costs +
           rounds_working_bytes(&task->rounds);
}

/* Refuses a model that does not fit before it reads a cell. */
static void load(struct training *training, struct reader *reader, struct resources resources,
                 struct device_opening *gpu) {
    struct task *task = &training->task;
    uint32_t words = task->model.sizes[WORDS], contexts = task->model.sizes[CONTEXTS];
    size_t least_cells = max64(max64(words, contexts), LEAST_ROUND_CELLS);
    task->rounds = (struct rounds){{words, contexts}, least_cells, .count = 1};
    budget_threads(&resources, needed_bytes(task), 1);
    resources.memory = min64(resources.memory, machine_memory(""));
    size_t part = (resources.memory - needed_bytes(task)) / PARTS;

    reader_next_part(reader, NULL);
    struct frame_index counts = frame_index_hold(reader, &resources, part);
    if (!counts.cells)
        fail(training->options.name,
             "the matrix has no cells, so there is nothing to train on; see why "
             "the earlier stages left none");
    size_t most_cells =
        max64(least_cells, min64(part / (2 * sizeof(struct csr_cell)), MOST_ROUND_CELLS));
    task->rounds.cells = counts.cells;
    task->rounds.count = max64(LEAST_ROUNDS, divide_up(counts.cells, most_cells));

    gpu->job = (struct gpu_job){"training", task->threads, repays_gpu(training), task};
    device_start_opening(gpu);
    resources.threads = budget_threads(&resources, resources.memory - part, LOADING_THREAD_BYTES);
    resources.memory -= needed_bytes(task) + 2 * part;
    rounds_load(&task->rounds, &counts, random_bits(training->options.seed, 2), resources);
    frame_index_close(&counts);
}

void training_open(struct training *training, struct reader *counts,
                   struct training_options options, const struct resources *resources) {
    const struct header *header = reader_header(counts);
    struct rule rule = {(float)log(options.x_max), (float)options.alpha, (float)options.rate,
                        (float)options.clip, (float)options.dimensions};
    struct model model =
        model_shape(header->rows.count, header_columns(header), options.dimensions);
    *training = (struct training){{rule, model, .threads = resources->threads}, .options = options};
    struct task *task = &training->task;
    struct device_opening gpu = {.request = options.request};
    load(training, counts, *resources, &gpu);
    model_allocate(&task->model);
    model_randomise(&task->model, options.seed, task->threads);
    task->costs = allocate_zeroed(model.sizes[WORDS], sizeof *task->costs);

    char size[SIZE_TEXT];
    uint64_t on_disk = spill_file_bytes(task->rounds.spill);
    if (on_disk)
        note("%s of cells have no room in memory, and are read from disk",
             size_text(size, on_disk));
    training->backend = device_finish_opening(&gpu);
    if (!training->backend) training->backend = cpu_open(task);
    progress_phase("training", "cells", task->rounds.cells * options.epochs);
}

static NORETURN void fail_diverged(const struct training *training) {
    fail(training->options.name, "training diverged by epoch %zu; give a %s lower than %g",
         training->epochs_done, training->options.rate_flag, training->options.rate);
}

static double take_cost(const struct task *task) {
    double sum = 0;
    for (size_t id = 0; id < task->model.sizes[WORDS]; id++) sum += task->costs[id];
    memset(task->costs, 0, task->model.sizes[WORDS] * sizeof *task->costs);
    return sum / 2 / (double)task->rounds.cells;
}

bool training_next_epoch(struct training *training) {
    const struct rounds *rounds = &training->task.rounds;
    struct backend *backend = training->backend;
    size_t epochs = training->options.epochs;
    if (training->epochs_done == epochs) return false;
    for (size_t round = 0; round < rounds->count; round++) {
        backend->train(backend, round);
        progress_add((rounds->cells + round) / rounds->count);
    }
    backend->fetch_costs(backend);
    training->cost = take_cost(&training->task);
    training->epochs_done++;

    /* The final cost must not be far above that of a model of zeros. In its first epochs a sound
     * run may cost nearly twice as much, since both biases of a cell move to cancel the same
     * error. */
    double of_zeros = rounds->mean_square / 2;
    bool is_worse = training->epochs_done == epochs && training->cost > 1 + 4 * of_zeros;
    if (!isfinite(training->cost) || is_worse) fail_diverged(training);
    snprintf(training->report, sizeof training->report, "epoch %zu of %zu, cost %.6f",
             training->epochs_done, epochs, training->cost);
    progress_remark(training->report);
    return true;
}

const struct model *training_model(struct training *training) {
    training->backend->fetch_model(training->backend);
    if (!model_is_finite(&training->task.model)) fail_diverged(training);
    return &training->task.model;
}

void training_close(struct training *training) {
    training->backend->close(training->backend);
    rounds_free(&training->task.rounds);
    free(training->task.costs);
    model_free(&training->task.model);
}
