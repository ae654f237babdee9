/* Plays the neighbour on a shared GPU: takes all its free memory but 1 GB, prints a line, and
 * holds on until standard input ends. */
#include <cstdio>
#include <cuda_runtime.h>

int main() {
    constexpr size_t LEFT_BYTES = 1000000000;
    size_t free_bytes = 0, total_bytes = 0;
    void *held = nullptr;
    cudaError_t error = cudaMemGetInfo(&free_bytes, &total_bytes);
    if (error == cudaSuccess && free_bytes > LEFT_BYTES)
        error = cudaMalloc(&held, free_bytes - LEFT_BYTES);
    if (error == cudaSuccess) error = cudaMemGetInfo(&free_bytes, &total_bytes);
    if (error != cudaSuccess) {
        fprintf(stderr, "hold-gpu: %s\n", cudaGetErrorString(error));
        return 1;
    }
    printf("hold-gpu: %zu of %zu MB are free\n", free_bytes / 1000000, total_bytes / 1000000);
    fflush(stdout);
    while (getchar() != EOF) continue;
    return 0;
}
