// Products of tall blocks and small matrices, as struct backend defines them. Two kernels serve in
// place of cuBLAS, which a machine with only a driver lacks. All pointers are to the card's memory.
#ifndef COOC_SVD_GPU_BLOCK_PRODUCTS_CUH
#define COOC_SVD_GPU_BLOCK_PRODUCTS_CUH

#include "common/gpu/runtime.cuh"

extern "C" {
#include "tools/svd/backend.h"
}

// `count` vectors of `length` values each, in blocks that lie end to end.
struct Blocks {
    float *values;
    size_t length, count;
};

// The least `scratch` for up to this many vectors.
size_t block_scratch_floats(size_t capacity);

void project_block(Blocks vectors, const float *block, double *products, float *scratch);
void subtract_from_block(Blocks vectors, float *block, const float *weights);
void rotate_blocks(Blocks vectors, size_t kept, const float *weights,
                   const DeviceArray<float> &scratch);
void randomise_block(Blocks block, uint32_t which, uint64_t seed);

#endif
