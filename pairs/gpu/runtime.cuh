// The CUDA runtime as the back end uses it: every call checked, and device memory that is owned.
#ifndef COOC_PAIRS_GPU_RUNTIME_CUH
#define COOC_PAIRS_GPU_RUNTIME_CUH

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <cuda_runtime.h>
#include <utility>

extern "C" {
#include "common/format/id_frame.h"
#include "pairs/backend.h"
}

// Unlike uint64_t, this is the type that atomicAdd() takes.
using u64 = unsigned long long;

constexpr unsigned BLOCK_THREADS = 256, WARP = 32, WHOLE_WARP = 0xffffffff;

inline unsigned blocks_for(size_t threads) {
    return static_cast<unsigned>((threads + BLOCK_THREADS - 1) / BLOCK_THREADS);
}

__device__ inline size_t thread_number() {
    return size_t{blockIdx.x} * BLOCK_THREADS + threadIdx.x;
}

// Every thread of the warp gets the sum.
template <class Number> __device__ Number warp_sum(Number number) {
    for (unsigned step = WARP / 2; step; step /= 2)
        number += __shfl_xor_sync(WHOLE_WARP, number, step);
    return number;
}

[[noreturn]] inline void fail_gpu(const char *fact) {
    fail(nullptr, "the GPU failed: %s; run again, or use --device cpu", fact);
}

inline void check(cudaError_t error) {
    if (error != cudaSuccess) fail_gpu(cudaGetErrorString(error));
}

template <class T> class DeviceArray {
  public:
    DeviceArray() = default;
    DeviceArray(const DeviceArray &) = delete;
    DeviceArray &operator=(const DeviceArray &) = delete;
    ~DeviceArray() { release(); }

    // Drops the contents. False, and empty, if the device has no room: others may share it.
    [[nodiscard]] bool allocate(size_t count) {
        release();
        cudaError_t error = cudaMalloc(&items_, max64(count, 1) * sizeof(T));
        if (error == cudaErrorMemoryAllocation) {
            cudaGetLastError();
            return false;
        }
        check(error);
        count_ = count;
        return true;
    }

    void release() {
        if (items_) check(cudaFree(items_));
        items_ = nullptr;
        count_ = 0;
    }

    void swap(DeviceArray &other) {
        std::swap(items_, other.items_);
        std::swap(count_, other.count_);
    }

    T *data() const { return items_; }
    size_t size() const { return count_; }

  private:
    T *items_ = nullptr;
    size_t count_ = 0;
};

// Working space for Thrust and CUB. Their calls run one after another, so each can have all of it.
class Scratch {
  public:
    using value_type = char; // with the next two, what Thrust asks of an allocator

    char *allocate(size_t bytes) {
        if (!reserve(bytes)) fail_gpu("its memory was taken by another process");
        return bytes_.data();
    }
    void deallocate(char *, size_t) {}

    [[nodiscard]] bool reserve(size_t bytes) {
        return (bytes <= bytes_.size() && bytes_.data()) || bytes_.allocate(bytes);
    }

    // Calls a CUB algorithm twice, as they want: for the size of its space, and then to run.
    template <class Algorithm> void run(Algorithm algorithm) {
        size_t bytes = 0;
        check(algorithm(nullptr, bytes));
        check(algorithm(allocate(bytes), bytes));
    }

  private:
    DeviceArray<char> bytes_;
};

#endif
