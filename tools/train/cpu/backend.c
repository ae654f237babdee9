#include "tools/train/backend.h"

#include "common/base/memory.h"
#include "common/threads/threads.h"
#include "tools/train/cpu/steps.h"

#include <stdlib.h>

enum { LEAST_SLICE_CELLS = 1 << 12, MOST_SLICES = 1024 };

struct cpu {
    struct backend backend; /* first, so that its address is this struct's */
    struct task *task;
    struct model next;
    struct buffer round;
};

struct slicing {
    const struct cpu *cpu;
    struct csr sides[2];
    size_t slices; /* of each side */
};

static void train_slice(void *context, size_t index, unsigned thread) {
    (void)thread;
    const struct slicing *job = context;
    enum side side = index % 2 ? CONTEXTS : WORDS;
    const struct csr *round = &job->sides[side];
    step_rows(&(struct rows){job->cpu->task, &job->cpu->next, side, round,
                             csr_slice_start(round, index / 2, job->slices),
                             csr_slice_start(round, index / 2 + 1, job->slices)});
}

static void train(struct backend *self, size_t round) {
    struct cpu *cpu = (struct cpu *)self;
    const struct rounds *rounds = &cpu->task->rounds;
    const char *bytes = round_fetch(rounds, round, &cpu->round);
    struct slicing job = {
        cpu,
        {round_view(rounds, WORDS, bytes), round_view(rounds, CONTEXTS, bytes)},
        min64(rounds->cells / rounds->count / LEAST_SLICE_CELLS + 1, MOST_SLICES)};
    parallel_for(cpu->task->threads, 2 * job.slices, train_slice, &job);

    struct model old = cpu->task->model;
    cpu->task->model = cpu->next;
    cpu->next = old;
}

/* The task is always up to date. */
static void do_nothing(struct backend *self) { (void)self; }

static void close_cpu(struct backend *self) {
    struct cpu *cpu = (struct cpu *)self;
    thread_pool_close();
    model_free(&cpu->next);
    buffer_free(&cpu->round);
    free(cpu);
}

struct backend *cpu_open(struct task *task) {
    struct cpu *cpu = allocate(1, sizeof *cpu);
    *cpu = (struct cpu){{train, do_nothing, do_nothing, close_cpu}, task, .next = task->model};
    thread_pool_open(task->threads);
    model_allocate(&cpu->next);
    return &cpu->backend;
}
