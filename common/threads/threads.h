/* Starting threads, and the one parallel loop. */
#ifndef COOC_THREADS_THREADS_H
#define COOC_THREADS_THREADS_H

#include <pthread.h>
#include <stddef.h>

/* pthread_create(), or a failure. */
pthread_t thread_start(void *(*run)(void *argument), void *argument);

/* Calls task(context, index, thread) for each index below `count`, and returns when all are done.
 * The tasks are started in order. `thread` is below `threads`, and the caller is thread 0. */
void parallel_for(unsigned threads, size_t count,
                  void (*task)(void *context, size_t index, unsigned thread), void *context);

/* A new or sleeping thread can take milliseconds to get a core, which is too long for thousands of
 * short loops in a row. Between these two calls, the calling thread's loops share a pool of
 * threads, which poll for a while before they sleep. The caller counts as one of `threads`. */
void thread_pool_open(unsigned threads);
void thread_pool_close(void);

#endif
