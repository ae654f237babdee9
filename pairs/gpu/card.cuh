// Starts CUDA, or says in a user's terms why it cannot be used.
#ifndef COOC_PAIRS_GPU_CARD_CUH
#define COOC_PAIRS_GPU_CARD_CUH

#include "pairs/gpu/runtime.cuh"

// As gpu_open() describes `note` and `trouble`. `free_bytes` gets the memory that can be taken.
bool start_card(size_t *free_bytes, char note[NOTE_BYTES], enum gpu_trouble *trouble);

#endif
