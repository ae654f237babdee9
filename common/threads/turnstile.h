/* A lock that the jobs of a pipeline acquire in their own order, for a short step that must be
 * sequential. */
#ifndef COOC_THREADS_TURNSTILE_H
#define COOC_THREADS_TURNSTILE_H

#include <pthread.h>
#include <stdint.h>

enum {
    TURNSTILE_QUEUES = 64
}; /* a thread waits in one of these, so that a turn wakes few others */

struct turnstile {
    pthread_mutex_t lock;
    pthread_cond_t queues[TURNSTILE_QUEUES];
    uint64_t turn;
};

static inline void turnstile_init(struct turnstile *turnstile) {
    turnstile->turn = 0;
    pthread_mutex_init(&turnstile->lock, NULL);
    for (int i = 0; i < TURNSTILE_QUEUES; i++) pthread_cond_init(&turnstile->queues[i], NULL);
}

/* `turn` counts the jobs from 0. Every job must come through, or the later ones wait for ever. */
static inline void turnstile_enter(struct turnstile *turnstile, uint64_t turn) {
    pthread_mutex_lock(&turnstile->lock);
    while (turnstile->turn != turn)
        pthread_cond_wait(&turnstile->queues[turn % TURNSTILE_QUEUES], &turnstile->lock);
}

static inline void turnstile_leave(struct turnstile *turnstile) {
    pthread_cond_broadcast(&turnstile->queues[++turnstile->turn % TURNSTILE_QUEUES]);
    pthread_mutex_unlock(&turnstile->lock);
}

#endif
