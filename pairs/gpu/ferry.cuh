// Carries data between host and device. Each host thread has a pinned buffer and a stream of its
// own, so transfers overlap each other and the sorting.
#ifndef COOC_PAIRS_GPU_FERRY_CUH
#define COOC_PAIRS_GPU_FERRY_CUH

#include "pairs/gpu/runtime.cuh"

#include <vector>

class Ferry {
  public:
    static constexpr size_t MOST_BYTES = 3 * MIB, LEAST_BYTES = 3 * KIB; // in a load

    struct Berth {
        char *host, *device; // room for a load on each side
        cudaStream_t stream;
    };

    ~Ferry();

    // False if there is no room for a berth for each thread.
    [[nodiscard]] bool open(unsigned threads, size_t load_bytes);
    size_t load_bytes() const { return load_bytes_; }
    const Berth &berth(unsigned thread) const { return berths_[thread]; }

    // Returns when all has arrived.
    void upload(void *to, const void *from, size_t bytes) const;

    // Brings bytes to a berth's host side, after what its stream has been given.
    static void download(const Berth &berth, const void *from, size_t bytes);

  private:
    size_t load_bytes_ = 0;
    char *pinned_ = nullptr;
    DeviceArray<char> staging_;
    std::vector<Berth> berths_;
};

#endif
