#include "pairs/gpu/ferry.cuh"

#include <pthread.h>

extern "C" {
#include "common/os/pipeline.h"
}

namespace {

constexpr unsigned MOST_UPLOADERS = 4;

struct Upload {
    const Ferry *ferry;
    char *to;
    const char *from;
    size_t bytes;
};

void upload_load(void *context, size_t load, unsigned thread) {
    const Upload &upload = *static_cast<const Upload *>(context);
    const Ferry::Berth &berth = upload.ferry->berth(thread);
    size_t at = load * Ferry::LOAD_BYTES;
    size_t bytes = min64(upload.bytes - at, Ferry::LOAD_BYTES);
    memcpy(berth.load, upload.from + at, bytes);
    check(cudaMemcpyAsync(upload.to + at, berth.load, bytes, cudaMemcpyHostToDevice, berth.stream));
    check(cudaStreamSynchronize(berth.stream));
}

} // namespace

cudaError_t Ferry::open(unsigned threads) {
    size_t count = min64(threads, MOST_BERTHS);
    cudaError_t error = cudaHostAlloc(&pinned_, count * LOAD_BYTES, cudaHostAllocMapped);
    for (size_t i = 0; i < count && error == cudaSuccess; i++) {
        Berth berth{pinned_ + i * LOAD_BYTES, nullptr};
        error = cudaStreamCreateWithFlags(&berth.stream, cudaStreamNonBlocking);
        if (error == cudaSuccess) berths_.push_back(berth);
    }
    return error;
}

Ferry::~Ferry() {
    for (const Berth &berth : berths_) check(cudaStreamDestroy(berth.stream));
    if (pinned_) check(cudaFreeHost(pinned_));
}

void Ferry::upload(void *to, const void *from, size_t bytes) const {
    Upload upload{this, static_cast<char *>(to), static_cast<const char *>(from), bytes};
    parallel_for(static_cast<unsigned>(min64(berths_.size(), MOST_UPLOADERS)),
                 (bytes + LOAD_BYTES - 1) / LOAD_BYTES, upload_load, &upload);
}
