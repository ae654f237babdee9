// Starts CUDA, or says in a user's terms why it cannot be used.
#include "common/gpu/runtime.cuh"

#include <cstdio>
#include <cstdlib>
#include <sys/resource.h>

const bool has_cuda = true;

// Card memory left for the runtime, which loads kernels on first use and rounds allocations up.
constexpr size_t RUNTIME_RESERVE = 96 * MIB;

// Each hardware queue adds 10 ms to the start, and the default is 8. This runs before main(), since
// setenv() is not safe among threads.
__attribute__((constructor)) static void ask_for_few_queues() {
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "2", 0);
}

// If this kernel was compiled for the card, so was every kernel.
static __global__ void probe() {}

// CUDA opens dozens of files, and blames the card when it cannot.
static bool lacks_descriptors() {
    constexpr rlim_t ENOUGH = 128;
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < ENOUGH;
}

static const char *explain(cudaError_t error, bool *is_absent) {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    *is_absent = !driver || error == cudaErrorNoDevice;
    if (!driver) return "there is no NVIDIA driver; install one";
    if (lacks_descriptors()) return "too few files may be open; raise ulimit -n to 128 or more";
    switch (error) {
    case cudaErrorNoDevice: return "there is no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES";
    case cudaErrorInsufficientDriver:
    case cudaErrorUnsupportedPtxVersion:
        return "the NVIDIA driver is too old; update it, or build with an older CUDA Toolkit";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
        return "this build has no code for the GPU; name its architecture in make CUDA_ARCH=...";
    case cudaErrorMemoryAllocation:
    case cudaErrorDevicesUnavailable:
        return "the GPU is full or busy; free it, or choose another with CUDA_VISIBLE_DEVICES";
    default: return "the GPU does not start; check nvidia-smi";
    }
}

bool card_start(struct card *card) {
    cudaFuncAttributes attributes;
    cudaDeviceProp properties;
    size_t total;

    // A thread that waits must leave its core to the other stages.
    cudaError_t error = cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync);
    if (!error) error = cudaFuncGetAttributes(&attributes, probe);
    if (!error) error = cudaMemGetInfo(&card->bytes, &total);
    if (!error) error = cudaGetDeviceProperties(&properties, 0);
    if (error) {
        snprintf(card->problem, sizeof card->problem, "CUDA says %s: %s", cudaGetErrorName(error),
                 explain(error, &card->is_absent));
        return false;
    }
    card->bytes -= min64(card->bytes / 2, RUNTIME_RESERVE);
    snprintf(card->name, sizeof card->name, "%s", properties.name);
    return true;
}
