/* The one thread pipeline. take() produces jobs in order, work() processes several in parallel, and
 * give() receives the results in the original order.
 *
 * The pipeline owns the jobs. Each starts zeroed and is reused without being cleared, so it keeps
 * its buffers. */
#ifndef COOC_THREADS_PIPELINE_H
#define COOC_THREADS_PIPELINE_H

#include "common/threads/threads.h"

#include <stdbool.h>
#include <stddef.h>

struct worker {
    unsigned index; /* below `threads` */
    void *scratch;  /* the thread's own: `scratch_size` bytes, zeroed at its start */
    struct job_queue *queue;
    size_t ticket; /* of the present job: jobs are numbered as they are taken */
    pthread_t thread;
};

struct pipeline {
    unsigned threads; /* for work(); if above 1, take() and give() get a thread each too */
    size_t depth;     /* the most jobs alive at once; 0 for twice the threads */
    size_t job_size, scratch_size;
    bool starts_alone; /* the caller runs the first job, so a single job starts no thread */
    void *context;
    bool (*take)(void *context, void *job); /* false when there are no more */
    void (*work)(void *context, void *job, const struct worker *worker);
    void (*give)(void *context, void *job); /* may be NULL */
    void (*release)(void *job);             /* frees what a job holds, at the end; may be NULL */
    void (*release_scratch)(void *scratch); /* the same, on the thread that used it */
};

void pipeline_run(const struct pipeline *pipeline);

/* Waits, within work(), until give() has received every earlier job. The worker may then write its
 * output directly, so that it need not hold all of a large result. */
void pipeline_await_turn(const struct worker *worker);

#endif
