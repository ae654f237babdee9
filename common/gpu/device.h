/* Chooses between the CPU and the GPU, and opens the card. */
#ifndef COOC_GPU_DEVICE_H
#define COOC_GPU_DEVICE_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

enum device { DEVICE_AUTO, DEVICE_GPU, DEVICE_CPU };

/* --device, and --gpu-memory or 0. */
struct device_request {
    enum device device;
    size_t gpu_memory;
};

/* The size of each pinned buffer in staging.cuh, which host budgets count. */
#define STAGING_BYTES ((size_t)3200 << 10)

struct card {
    char name[256];
    size_t bytes;       /* how much of its memory may be used */
    size_t least_bytes; /* what the job needs, if `bytes` is too little */
    char problem[256];  /* any other reason why it cannot be used, and the cure */
    bool is_absent;
};

/* False in a build without CUDA. */
extern const bool has_cuda;

/* Each program that has a gpu/ folder defines this there. It returns the program's GPU back end, or
 * sets the card's `least_bytes` or `problem` and returns NULL. */
void *gpu_open(const void *context, struct card *card);

struct gpu_job {
    const char *doing;   /* for messages, such as "counting" */
    unsigned threads;    /* how many the CPU would use */
    bool repays_start;   /* the job is large enough for `auto` to start a GPU */
    const void *context; /* for gpu_open() */
};

/* Returns the back end, or NULL if the work is for the CPU. Under -v, says which and why. */
void *device_open(struct device_request request, struct gpu_job job);

/* device_open() in two steps, so that CUDA can start while the input is loaded. Set the first two
 * fields, and do not move the struct between the steps. */
struct device_opening {
    struct device_request request;
    struct gpu_job job;
    void *backend;
    bool has_thread;
    pthread_t thread;
};
void device_start_opening(struct device_opening *opening);
void *device_finish_opening(struct device_opening *opening); /* may be called again */

/* For device_open(): starts CUDA, or returns false with the `problem`. */
bool card_start(struct card *card);

#endif
