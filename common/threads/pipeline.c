#include "common/threads/pipeline.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* The caller's thread runs take(), and one more thread runs give(). Neither does anything else, so
 * a pipe at either end is served without pauses.
 *
 * Jobs are numbered by ticket: given <= started <= taken <= given + depth. */
struct job_queue {
    const struct pipeline *pipeline;
    size_t depth, taken, started, given;
    bool ended; /* nothing more will be taken */

    struct slot {
        void *job;
        bool done;
    } * slots; /* at ticket % depth */

    void **spares; /* idle jobs, as a stack, so that few are ever touched */
    size_t spare_count;

    /* Idle workers are a stack too, so that the same few keep working, with their data in the
     * cache. That makes the count of 800M tokens of raw text 5% faster on 16 cores. */
    struct idler {
        struct idler *next;
        pthread_cond_t has_work;
        bool is_woken;
    } * idlers;

    pthread_mutex_t lock;
    pthread_cond_t has_room, has_result, next_turn;
};

static void discard(void *item, void (*release)(void *item)) {
    if (release) release(item);
    free(item);
}

/* These two are called with the lock. */
static void wait_for_work(struct job_queue *queue) {
    struct idler idler = {queue->idlers, PTHREAD_COND_INITIALIZER, false};
    queue->idlers = &idler;
    while (!idler.is_woken) pthread_cond_wait(&idler.has_work, &queue->lock);
    pthread_cond_destroy(&idler.has_work);
}

static void wake_worker(struct job_queue *queue) {
    struct idler *idler = queue->idlers;
    queue->idlers = idler->next;
    idler->is_woken = true;
    pthread_cond_signal(&idler->has_work);
}

static void *keep_working(void *argument) {
    struct worker *worker = argument;
    struct job_queue *queue = worker->queue;
    const struct pipeline *pipeline = queue->pipeline;
    worker->scratch = allocate_zeroed(1, pipeline->scratch_size);
    pthread_mutex_lock(&queue->lock);
    while (queue->started < queue->taken || !queue->ended) {
        if (queue->started == queue->taken) {
            wait_for_work(queue);
            continue;
        }
        worker->ticket = queue->started++;
        struct slot *slot = &queue->slots[worker->ticket % queue->depth];
        pthread_mutex_unlock(&queue->lock);
        pipeline->work(pipeline->context, slot->job, worker);
        pthread_mutex_lock(&queue->lock);
        slot->done = true;
        if (worker->ticket == queue->given) pthread_cond_signal(&queue->has_result);
    }
    pthread_mutex_unlock(&queue->lock);
    discard(worker->scratch, pipeline->release_scratch);
    return NULL;
}

static void *keep_giving(void *argument) {
    struct job_queue *queue = argument;
    const struct pipeline *pipeline = queue->pipeline;
    pthread_mutex_lock(&queue->lock);
    while (queue->given < queue->taken || !queue->ended) {
        struct slot *slot = &queue->slots[queue->given % queue->depth];
        if (!slot->done) {
            pthread_cond_wait(&queue->has_result, &queue->lock);
            continue;
        }
        pthread_mutex_unlock(&queue->lock);
        if (pipeline->give) pipeline->give(pipeline->context, slot->job);
        pthread_mutex_lock(&queue->lock);
        slot->done = false;
        queue->spares[queue->spare_count++] = slot->job;
        queue->given++;
        pthread_cond_signal(&queue->has_room);
        pthread_cond_broadcast(&queue->next_turn);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

/* Takes the next job and queues it. False at the end. */
static bool take_one(struct job_queue *queue) {
    const struct pipeline *pipeline = queue->pipeline;
    pthread_mutex_lock(&queue->lock);
    while (queue->taken - queue->given == queue->depth)
        pthread_cond_wait(&queue->has_room, &queue->lock);
    void *job = queue->spare_count ? queue->spares[--queue->spare_count] : NULL;
    pthread_mutex_unlock(&queue->lock);

    if (!job) job = allocate_zeroed(1, pipeline->job_size);
    bool more = pipeline->take(pipeline->context, job);

    pthread_mutex_lock(&queue->lock);
    if (more) {
        queue->slots[queue->taken++ % queue->depth].job = job;
        if (queue->idlers) wake_worker(queue);
    } else {
        queue->spares[queue->spare_count++] = job;
        queue->ended = true;
        while (queue->idlers) wake_worker(queue);
        pthread_cond_signal(&queue->has_result);
    }
    pthread_mutex_unlock(&queue->lock);
    return more;
}

static void run_alone(const struct pipeline *pipeline) {
    void *job = allocate_zeroed(1, pipeline->job_size);
    struct worker worker = {.scratch = allocate_zeroed(1, pipeline->scratch_size)};
    for (; pipeline->take(pipeline->context, job); worker.ticket++) {
        pipeline->work(pipeline->context, job, &worker);
        if (pipeline->give) pipeline->give(pipeline->context, job);
    }
    discard(job, pipeline->release);
    discard(worker.scratch, pipeline->release_scratch);
}

static void do_first_job(struct job_queue *queue) {
    const struct pipeline *pipeline = queue->pipeline;
    void *job = queue->spares[queue->spare_count++] = queue->slots[0].job;
    struct worker worker = {.scratch = allocate_zeroed(1, pipeline->scratch_size)};
    pipeline->work(pipeline->context, job, &worker);
    if (pipeline->give) pipeline->give(pipeline->context, job);
    discard(worker.scratch, pipeline->release_scratch);
    queue->started = queue->given = 1;
}

static void run_together(const struct pipeline *pipeline) {
    size_t depth = pipeline->depth ? pipeline->depth : 2 * (size_t)pipeline->threads;
    struct job_queue queue = {
        .pipeline = pipeline,
        .depth = depth,
        .slots = allocate_zeroed(depth, sizeof(struct slot)),
        .spares = allocate(depth, sizeof(void *)),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_room = PTHREAD_COND_INITIALIZER,
        .has_result = PTHREAD_COND_INITIALIZER,
        .next_turn = PTHREAD_COND_INITIALIZER,
    };
    struct worker *workers = allocate(pipeline->threads, sizeof *workers);
    unsigned running = 0;

    pthread_t giver = 0;
    if (pipeline->starts_alone && take_one(&queue)) do_first_job(&queue);
    while (!queue.ended && take_one(&queue)) {
        if (running == pipeline->threads) continue;
        if (!running) giver = thread_start(keep_giving, &queue);
        workers[running] = (struct worker){.index = running, .queue = &queue};
        workers[running].thread = thread_start(keep_working, &workers[running]);
        running++;
    }
    if (running) {
        while (running) pthread_join(workers[--running].thread, NULL);
        pthread_join(giver, NULL);
    }

    for (size_t i = 0; i < queue.spare_count; i++) discard(queue.spares[i], pipeline->release);
    free(workers);
    free(queue.spares);
    free(queue.slots);
}

void pipeline_run(const struct pipeline *pipeline) {
    if (pipeline->threads > 1)
        run_together(pipeline);
    else
        run_alone(pipeline);
}

void pipeline_await_turn(const struct worker *worker) {
    struct job_queue *queue = worker->queue;
    if (!queue) return;
    pthread_mutex_lock(&queue->lock);
    while (queue->given != worker->ticket) pthread_cond_wait(&queue->next_turn, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
}
