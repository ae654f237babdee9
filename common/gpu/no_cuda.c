/* Takes the place of the CUDA files in a build without CUDA. */
#include "common/gpu/device.h"

const bool has_cuda = false;

bool card_start(struct card *card) {
    *card = (struct card){
        .problem = "this build has no GPU support; install the CUDA Toolkit and run make again",
        .is_absent = true};
    return false;
}

void *gpu_open(const void *context, struct card *card) {
    (void)context;
    (void)card;
    return NULL;
}
