/* parallel_for() for thousands of short loops in a row. A new or sleeping thread can take
 * milliseconds to get a core, so these stay, and poll for a while before they sleep. */
#ifndef COOC_THREADS_THREAD_POOL_H
#define COOC_THREADS_THREAD_POOL_H

#include <stddef.h>

struct thread_pool;

/* The caller counts as one of the threads. */
struct thread_pool *thread_pool_open(unsigned threads);
void thread_pool_close(struct thread_pool *pool);

/* Calls task(context, index, thread) for each index below `count`, starting them in order. */
void thread_pool_for(struct thread_pool *pool, size_t count,
                     void (*task)(void *context, size_t index, unsigned thread), void *context);

#endif
