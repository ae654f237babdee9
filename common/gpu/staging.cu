#include "common/gpu/staging.cuh"

#include <cstdio>

extern "C" {
#include "common/threads/threads.h"
}

namespace {

constexpr unsigned MOST_BUFFERS = 8;

struct Transfer {
    const Staging *staging;
    char *to;
    const char *from;
    size_t bytes;
    cudaMemcpyKind kind;
};

void carry_chunk(void *context, size_t chunk, unsigned thread) {
    const Transfer &transfer = *static_cast<const Transfer *>(context);
    const Staging::Buffer &buffer = transfer.staging->buffer(thread);
    size_t at = chunk * STAGING_BYTES, bytes = min64(transfer.bytes - at, STAGING_BYTES);
    char *to = transfer.to + at;
    const char *from = transfer.from + at;
    bool uploads = transfer.kind == cudaMemcpyHostToDevice;
    if (uploads) memcpy(buffer.pinned, from, bytes);
    CUDA(cudaMemcpyAsync(uploads ? to : buffer.pinned, uploads ? buffer.pinned : from, bytes,
                         transfer.kind, buffer.stream));
    CUDA(cudaStreamSynchronize(buffer.stream));
    if (!uploads) memcpy(to, buffer.pinned, bytes);
}

void carry(Transfer transfer) {
    parallel_for(transfer.staging->buffers(), divide_up(transfer.bytes, STAGING_BYTES), carry_chunk,
                 &transfer);
}

} // namespace

bool Staging::open(unsigned threads, struct card *card) {
    size_t count = min64(threads, MOST_BUFFERS);
    cudaError_t error = cudaHostAlloc(&pinned_, count * STAGING_BYTES, cudaHostAllocMapped);
    for (size_t i = 0; i < count && error == cudaSuccess; i++) {
        Buffer buffer{pinned_ + i * STAGING_BYTES, nullptr};
        error = cudaStreamCreateWithFlags(&buffer.stream, cudaStreamNonBlocking);
        if (error == cudaSuccess) buffers_.push_back(buffer);
    }
    if (error)
        snprintf(card->problem, sizeof card->problem,
                 "CUDA cannot set up transfers (%s); free some memory", cudaGetErrorString(error));
    return !error;
}

Staging::~Staging() {
    for (const Buffer &buffer : buffers_) CUDA(cudaStreamDestroy(buffer.stream));
    if (pinned_) CUDA(cudaFreeHost(pinned_));
    if (callers_.at) CUDA(cudaHostUnregister(callers_.at));
}

void Staging::pin(struct pages pages) {
    if (cudaHostRegister(pages.at, pages.bytes, cudaHostRegisterDefault) == cudaSuccess)
        callers_ = pages;
    else
        cudaGetLastError();
}

void Staging::upload(void *to, const void *from, size_t bytes) const {
    size_t offset = reinterpret_cast<uintptr_t>(from) - reinterpret_cast<uintptr_t>(callers_.at);
    size_t direct = offset < callers_.bytes ? min64(bytes, callers_.bytes - offset) : 0;
    cudaStream_t stream = buffers_.back().stream;
    if (direct) CUDA(cudaMemcpyAsync(to, from, direct, cudaMemcpyHostToDevice, stream));
    carry({this, static_cast<char *>(to) + direct, static_cast<const char *>(from) + direct,
           bytes - direct, cudaMemcpyHostToDevice});
    if (direct) CUDA(cudaStreamSynchronize(stream));
}

void Staging::download(void *to, const void *from, size_t bytes) const {
    carry({this, static_cast<char *>(to), static_cast<const char *>(from), bytes,
           cudaMemcpyDeviceToHost});
}
