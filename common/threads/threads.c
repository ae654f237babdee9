#include "common/threads/threads.h"

#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/machine.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

/* By default musl gives a thread 128 KiB, and glibc as much as `ulimit -s` says. */
#define STACK_BYTES (8 * MIB)

#define POLLING_SECONDS 0.005

pthread_t thread_start(void *(*run)(void *argument), void *argument) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int error = pthread_create(&thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    if (error)
        fail(NULL, "cannot start a thread: %s; lower -j, or %s", strerror(error),
             more_memory("raise ulimit -u"));
    return thread;
}

struct loop {
    void (*task)(void *context, size_t index, unsigned thread);
    void *context;
    size_t count;
    unsigned threads;
    _Atomic size_t next;
    _Atomic unsigned numbered; /* new threads that have taken a number */
};

static void take_part(struct loop *loop, unsigned thread) {
    for (size_t index; thread < loop->threads && (index = loop->next++) < loop->count;)
        loop->task(loop->context, index, thread);
}

static void *help_once(void *argument) {
    struct loop *loop = argument;
    take_part(loop, ++loop->numbered);
    return NULL;
}

static void run_on_new_threads(struct loop *loop) {
    pthread_t *helpers = allocate(loop->threads, sizeof *helpers);
    size_t started = 0;
    for (; started + 1 < loop->threads && started + 1 < loop->count; started++)
        helpers[started] = thread_start(help_once, loop);
    take_part(loop, 0);
    while (started) pthread_join(helpers[--started], NULL);
    free(helpers);
}

struct thread_pool {
    struct loop *_Atomic loop; /* NULL between loops */
    _Atomic size_t loops;      /* how many have been started; closing counts as one */
    _Atomic unsigned busy;     /* threads that may have read `loop` */
    _Atomic unsigned numbered;
    _Atomic bool is_closing;

    pthread_mutex_t lock;
    pthread_cond_t has_loop;
    unsigned helper_count;
    pthread_t helpers[];
};

static _Thread_local struct thread_pool *own_pool;

static void await_loop(struct thread_pool *pool, size_t seen) {
    for (double until = seconds_now() + POLLING_SECONDS; seconds_now() < until; sched_yield())
        if (pool->loops != seen) return;
    pthread_mutex_lock(&pool->lock);
    while (pool->loops == seen) pthread_cond_wait(&pool->has_loop, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void *keep_helping(void *argument) {
    struct thread_pool *pool = argument;
    unsigned thread = ++pool->numbered;
    for (size_t seen = 0;;) {
        await_loop(pool, seen);
        seen = pool->loops;
        if (pool->is_closing) return NULL;
        pool->busy++;
        struct loop *loop = pool->loop;
        if (loop) take_part(loop, thread);
        pool->busy--;
    }
}

static void announce(struct thread_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->loops++;
    pthread_cond_broadcast(&pool->has_loop);
    pthread_mutex_unlock(&pool->lock);
}

static void run_on_pool(struct loop *loop, struct thread_pool *pool) {
    pool->loop = loop;
    announce(pool);
    take_part(loop, 0);
    pool->loop = NULL;
    while (pool->busy) sched_yield();
}

void parallel_for(unsigned threads, size_t count,
                  void (*task)(void *context, size_t index, unsigned thread), void *context) {
    struct loop loop = {task, context, count, .threads = threads ? threads : 1};
    if (threads <= 1 || count <= 1)
        take_part(&loop, 0);
    else if (own_pool && !own_pool->loop)
        run_on_pool(&loop, own_pool);
    else
        run_on_new_threads(&loop);
}

void thread_pool_open(unsigned threads) {
    struct thread_pool *pool = allocate_zeroed(1, sizeof *pool + threads * sizeof *pool->helpers);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_loop, NULL);
    pool->helper_count = threads - 1;
    for (unsigned i = 0; i < pool->helper_count; i++)
        pool->helpers[i] = thread_start(keep_helping, pool);
    own_pool = pool;
}

void thread_pool_close(void) {
    struct thread_pool *pool = own_pool;
    pool->is_closing = true;
    announce(pool);
    for (unsigned i = 0; i < pool->helper_count; i++) pthread_join(pool->helpers[i], NULL);
    free(pool);
    own_pool = NULL;
}
