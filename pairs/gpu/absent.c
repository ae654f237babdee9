/* Stands where the GPU back end would, in a build without CUDA. */
#include "pairs/backend.h"

#include <stdio.h>

struct memory_need gpu_memory_need(const struct window *window, uint32_t words) {
    (void)window, (void)words;
    return (struct memory_need){0};
}

struct backend *gpu_open(const struct task *task, char note[NOTE_BYTES],
                         enum gpu_trouble *trouble) {
    (void)task;
    snprintf(note, NOTE_BYTES,
             "this build has no GPU support; install the CUDA Toolkit and run make again");
    *trouble = GPU_ABSENT;
    return NULL;
}
