// Carries data between host and device. A few host threads each have a pinned buffer and a stream,
// so that transfers overlap each other and the kernels.
#ifndef COOC_GPU_STAGING_CUH
#define COOC_GPU_STAGING_CUH

#include "common/gpu/runtime.cuh"

#include <vector>

class Staging {
  public:
    struct Buffer {
        char *pinned; // STAGING_BYTES, which kernels can reach too
        cudaStream_t stream;
    };

    ~Staging();

    // False, with the card's `problem` set, if that cannot be had.
    [[nodiscard]] bool open(unsigned threads, struct card *card);
    unsigned buffers() const { return static_cast<unsigned>(buffers_.size()); }
    const Buffer &buffer(unsigned thread) const { return buffers_[thread]; }

    // Pins pages that many uploads will come from, which then need no copy. They must outlast this
    // object. If the system refuses, uploads go on as before.
    void pin(struct pages pages);

    // These return when all has arrived.
    void upload(void *to, const void *from, size_t bytes) const;
    void download(void *to, const void *from, size_t bytes) const;

  private:
    char *pinned_ = nullptr;
    struct pages callers_ = {}; // the pages that were given to pin()
    std::vector<Buffer> buffers_;
};

#endif
