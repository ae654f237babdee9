#include "common/gpu/early_start.h"

#include "common/threads/pipeline.h"

#include <errno.h>
#include <time.h>

/* In this time encode reads about as many tokens as it takes for a GPU to repay its start. */
enum { PATIENCE_NANOSECONDS = 150000000, NANOSECONDS = 1000000000 };

static void *start_unless_input_comes(void *context) {
    struct early_start *start = context;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + PATIENCE_NANOSECONDS) / NANOSECONDS;
    until.tv_nsec = (until.tv_nsec + PATIENCE_NANOSECONDS) % NANOSECONDS;
    if (sem_timedwait(&start->has_input, &until) != 0 && errno == ETIMEDOUT)
        card_start(&(struct card){0});
    return NULL;
}

void early_start_begin(struct early_start *start, struct device_request request, unsigned threads) {
    start->has_thread = has_cuda && request.device != DEVICE_CPU && threads > 1;
    if (!start->has_thread) return;
    sem_init(&start->has_input, 0, 0);
    start->thread = thread_start(start_unless_input_comes, start);
}

void early_start_input(struct early_start *start) {
    if (start->has_thread) sem_post(&start->has_input);
}

void early_start_end(struct early_start *start) {
    if (start->has_thread) pthread_join(start->thread, NULL);
}
