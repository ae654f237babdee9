// The CUDA runtime as our back ends use it: every call checked, and device memory that is owned.
#ifndef COOC_GPU_RUNTIME_CUH
#define COOC_GPU_RUNTIME_CUH

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <cuda_runtime.h>
#include <exception>
#include <new>
#include <utility>

extern "C" {
#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/gpu/device.h"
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

__device__ inline void add_scaled(float4 &sum, float scale, float4 vector) {
    sum.x += scale * vector.x;
    sum.y += scale * vector.y;
    sum.z += scale * vector.z;
    sum.w += scale * vector.w;
}

[[noreturn]] inline void fail_gpu(const char *fact) {
    fail(nullptr, "the GPU failed: %s; run again, or use --device cpu", fact);
}

// `call` is the text of a call, or a kernel's name. A kernel's fault shows in a later call.
inline void check(cudaError_t error, const char *call) {
    if (error == cudaSuccess) return;
    fail(nullptr, "the GPU failed in %.*s: %s; run again, or use --device cpu",
         static_cast<int>(strcspn(call, "(")), call, cudaGetErrorString(error));
}
#define CUDA(...) check(__VA_ARGS__, #__VA_ARGS__)

inline void check_launch(const char *kernel) { check(cudaGetLastError(), kernel); }

// Waits for the device's work, and returns a number that it has written.
template <class Number> Number fetch(const Number *on_device) {
    Number number;
    CUDA(cudaStreamSynchronize(nullptr)); // this sleeps, whereas the copy would busy-wait
    CUDA(cudaMemcpy(&number, on_device, sizeof number, cudaMemcpyDeviceToHost));
    return number;
}

// For functions that C calls, since Thrust and the containers throw.
template <class Action> auto without_exceptions(Action action) {
    try {
        return action();
    } catch (const std::bad_alloc &) {
        fail(nullptr, "out of memory; lower -S or -j, or free some memory");
    } catch (const std::exception &error) {
        fail_gpu(error.what());
    }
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
        check(error, "cudaMalloc");
        count_ = count;
        return true;
    }

    void release() {
        if (items_) CUDA(cudaFree(items_));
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

// For a call of Thrust that need not wait for its result. In CUDA 11, every call waits.
#if CUDART_VERSION >= 12000
#define THRUST_POLICY thrust::cuda::par_nosync
#else
#define THRUST_POLICY thrust::cuda::par
#endif

// Working space for Thrust and CUB. Their calls run one after another, so each can have all of it.
class Scratch {
  public:
    using value_type = char; // Thrust's allocator interface, with the next two

    char *allocate(size_t bytes) {
        if (!reserve(bytes)) fail_gpu("its memory was taken by another process");
        return bytes_.data();
    }
    void deallocate(char *, size_t) {}

    [[nodiscard]] bool reserve(size_t bytes) {
        return (bytes <= bytes_.size() && bytes_.data()) || bytes_.allocate(bytes);
    }

    // Calls a CUB algorithm twice, as they want: for the size of its space, and then to run.
    template <class Algorithm> void run(const char *name, Algorithm algorithm) {
        size_t bytes = 0;
        check(algorithm(nullptr, bytes), name);
        check(algorithm(allocate(bytes), bytes), name);
    }

  private:
    DeviceArray<char> bytes_;
};

#endif
