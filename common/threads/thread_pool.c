#include "common/threads/thread_pool.h"

#include "common/base/memory.h"
#include "common/os/machine.h"
#include "common/threads/pipeline.h"

#include <sched.h>
#include <stdlib.h>

#define POLLING_SECONDS 0.005

struct loop {
    void (*task)(void *context, size_t index, unsigned thread);
    void *context;
    size_t count;
    _Atomic size_t next;
};

struct thread_pool {
    struct loop *_Atomic loop; /* NULL between loops */
    _Atomic size_t loops;      /* that have been started; the closing counts as one */
    _Atomic unsigned busy;     /* threads that may have read `loop` */
    _Atomic unsigned numbered;
    _Atomic bool is_closing;

    pthread_mutex_t lock;
    pthread_cond_t has_loop;
    unsigned helper_count;
    pthread_t helpers[];
};

static void take_part(struct loop *loop, unsigned thread) {
    for (size_t index; loop && (index = loop->next++) < loop->count;)
        loop->task(loop->context, index, thread);
}

static void await_loop(struct thread_pool *pool, size_t seen) {
    for (double until = seconds_now() + POLLING_SECONDS; seconds_now() < until; sched_yield())
        if (pool->loops != seen) return;
    pthread_mutex_lock(&pool->lock);
    while (pool->loops == seen) pthread_cond_wait(&pool->has_loop, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void *help(void *argument) {
    struct thread_pool *pool = argument;
    unsigned thread = ++pool->numbered;
    for (size_t seen = 0;;) {
        await_loop(pool, seen);
        seen = pool->loops;
        if (pool->is_closing) return NULL;
        pool->busy++;
        take_part(pool->loop, thread);
        pool->busy--;
    }
}

static void announce(struct thread_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->loops++;
    pthread_cond_broadcast(&pool->has_loop);
    pthread_mutex_unlock(&pool->lock);
}

struct thread_pool *thread_pool_open(unsigned threads) {
    struct thread_pool *pool = allocate_zeroed(1, sizeof *pool + threads * sizeof *pool->helpers);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_loop, NULL);
    pool->helper_count = threads - 1;
    for (unsigned i = 0; i < pool->helper_count; i++) pool->helpers[i] = thread_start(help, pool);
    return pool;
}

void thread_pool_for(struct thread_pool *pool, size_t count,
                     void (*task)(void *context, size_t index, unsigned thread), void *context) {
    struct loop loop = {task, context, .count = count};
    if (count > 1) {
        pool->loop = &loop;
        announce(pool);
    }
    take_part(&loop, 0);
    pool->loop = NULL;
    while (pool->busy) sched_yield();
}

void thread_pool_close(struct thread_pool *pool) {
    pool->is_closing = true;
    announce(pool);
    for (unsigned i = 0; i < pool->helper_count; i++) pthread_join(pool->helpers[i], NULL);
    free(pool);
}
