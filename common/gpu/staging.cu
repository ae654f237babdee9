#include "common/gpu/staging.cuh"

#include <cstdio>

extern "C" {
#include "common/os/pipeline.h"
}

namespace {

constexpr unsigned MOST_UPLOADERS = 4;

struct Upload {
    const Staging *staging;
    char *to;
    const char *from;
    size_t bytes;
};

void upload_chunk(void *context, size_t chunk, unsigned thread) {
    const Upload &upload = *static_cast<const Upload *>(context);
    const Staging::Buffer &buffer = upload.staging->buffer(thread);
    size_t at = chunk * STAGING_BYTES;
    size_t bytes = min64(upload.bytes - at, STAGING_BYTES);
    memcpy(buffer.pinned, upload.from + at, bytes);
    CUDA(cudaMemcpyAsync(upload.to + at, buffer.pinned, bytes, cudaMemcpyHostToDevice,
                         buffer.stream));
    CUDA(cudaStreamSynchronize(buffer.stream));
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
}

void Staging::upload(void *to, const void *from, size_t bytes) const {
    Upload upload{this, static_cast<char *>(to), static_cast<const char *>(from), bytes};
    parallel_for(static_cast<unsigned>(min64(buffers_.size(), MOST_UPLOADERS)),
                 (bytes + STAGING_BYTES - 1) / STAGING_BYTES, upload_chunk, &upload);
}
