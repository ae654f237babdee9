// Makes the GPU misbehave for PROGRAM-injected. The CUDA runtime is linked statically, so the
// linker sends the calls of each NAME that has a __wrap_NAME here. A wait is a call of
// cudaStreamSynchronize(), and a program has started up when it first waits.
//
//     INJECT=memory INJECT_AT=N   only N bytes are to be had beyond those held after starting up
//     INJECT=trap INJECT_AT=N     a kernel traps before wait N (from 0)
//     INJECT=register             cudaHostRegister() refuses, as it may under WSL2
//
// The file "injected" appears once that has really struck. The file "waits" gains a byte a wait.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <map>
#include <mutex>

extern "C" {
cudaError_t __real_cudaMalloc(void **memory, size_t bytes);
cudaError_t __real_cudaFree(void *memory);
cudaError_t __real_cudaHostRegister(void *memory, size_t bytes, unsigned flags);
cudaError_t __real_cudaStreamSynchronize(cudaStream_t stream);
}

namespace {

std::mutex lock; // of all that follows
std::map<void *, size_t> sizes;
size_t held_bytes, startup_bytes, waits;

bool wants(const char *kind) {
    const char *wanted = getenv("INJECT");
    return wanted && strcmp(wanted, kind) == 0;
}

size_t wanted_number() {
    const char *at = getenv("INJECT_AT");
    return at ? strtoull(at, nullptr, 10) : 0;
}

void mark(const char *name) {
    FILE *file = fopen(name, "ae");
    if (!file || fputc('.', file) == EOF || fclose(file) != 0) abort();
}

__global__ void trap() { __trap(); }

} // namespace

extern "C" cudaError_t __wrap_cudaMalloc(void **memory, size_t bytes) {
    std::lock_guard<std::mutex> guard(lock);
    if (wants("memory") && waits && held_bytes + bytes > startup_bytes + wanted_number()) {
        mark("injected");

        // A real refusal, since that also leaves an error for cudaGetLastError().
        constexpr size_t PEBIBYTE = size_t{1} << 50;
        return __real_cudaMalloc(memory, PEBIBYTE);
    }
    cudaError_t error = __real_cudaMalloc(memory, bytes);
    if (error == cudaSuccess) held_bytes += sizes[*memory] = bytes;
    return error;
}

extern "C" cudaError_t __wrap_cudaFree(void *memory) {
    std::lock_guard<std::mutex> guard(lock);
    held_bytes -= sizes[memory];
    sizes.erase(memory);
    return __real_cudaFree(memory);
}

extern "C" cudaError_t __wrap_cudaHostRegister(void *memory, size_t bytes, unsigned flags) {
    if (!wants("register")) return __real_cudaHostRegister(memory, bytes, flags);
    mark("injected");
    return __real_cudaHostRegister(nullptr, 0, flags); // a real refusal, as above
}

extern "C" cudaError_t __wrap_cudaStreamSynchronize(cudaStream_t stream) {
    {
        std::lock_guard<std::mutex> guard(lock);
        mark("waits");
        if (waits == 0) startup_bytes = held_bytes;
        if (waits++ == wanted_number() && wants("trap")) {
            mark("injected");
            trap<<<1, 1, 0, stream>>>();
        }
    }
    return __real_cudaStreamSynchronize(stream);
}
