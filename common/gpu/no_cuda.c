/* Takes the place of cuda_start.cu in a build without CUDA. */
#include "common/gpu/device.h"

bool card_start(struct card *card) {
    *card = (struct card){
        .problem = "this build has no GPU support; install the CUDA Toolkit and run make again",
        .is_absent = true};
    return false;
}
