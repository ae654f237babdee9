#include "pairs/gpu/ferry.cuh"

#include <pthread.h>

extern "C" {
#include "common/pipeline.h"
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
    size_t at = load * upload.ferry->load_bytes();
    size_t bytes = min64(upload.bytes - at, upload.ferry->load_bytes());
    memcpy(berth.host, upload.from + at, bytes);
    check(cudaMemcpyAsync(upload.to + at, berth.host, bytes, cudaMemcpyHostToDevice, berth.stream));
    check(cudaStreamSynchronize(berth.stream));
}

} // namespace

bool Ferry::open(unsigned threads, size_t load_bytes) {
    load_bytes_ = load_bytes;
    if (!staging_.allocate(threads * load_bytes)) return false;
    cudaError_t error = cudaMallocHost(&pinned_, threads * load_bytes);
    for (size_t i = 0; i < threads && error == cudaSuccess; i++) {
        Berth berth{pinned_ + i * load_bytes, staging_.data() + i * load_bytes, nullptr};
        error = cudaStreamCreateWithFlags(&berth.stream, cudaStreamNonBlocking);
        if (error == cudaSuccess) berths_.push_back(berth);
    }
    if (error == cudaErrorMemoryAllocation) return false;
    check(error);
    return true;
}

Ferry::~Ferry() {
    for (const Berth &berth : berths_) check(cudaStreamDestroy(berth.stream));
    if (pinned_) check(cudaFreeHost(pinned_));
}

void Ferry::upload(void *to, const void *from, size_t bytes) const {
    Upload upload{this, static_cast<char *>(to), static_cast<const char *>(from), bytes};
    parallel_for(static_cast<unsigned>(min64(berths_.size(), MOST_UPLOADERS)),
                 (bytes + load_bytes_ - 1) / load_bytes_, upload_load, &upload);
}

void Ferry::download(const Berth &berth, const void *from, size_t bytes) {
    check(cudaMemcpyAsync(berth.host, from, bytes, cudaMemcpyDeviceToHost, berth.stream));
    check(cudaStreamSynchronize(berth.stream));
}
