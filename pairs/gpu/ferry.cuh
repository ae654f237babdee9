// Carries data between host and device. A few host threads each have a pinned buffer and a stream,
// so that transfers overlap each other and the sorting.
#ifndef COOC_PAIRS_GPU_FERRY_CUH
#define COOC_PAIRS_GPU_FERRY_CUH

#include "pairs/gpu/runtime.cuh"

#include <vector>

class Ferry {
  public:
    static constexpr size_t LOAD_BYTES = 3200 * KIB;
    static constexpr unsigned MOST_BERTHS = 8;

    struct Berth {
        char *load; // pinned, and open to kernels
        cudaStream_t stream;
    };

    ~Ferry();

    [[nodiscard]] cudaError_t open(unsigned threads);
    unsigned berths() const { return static_cast<unsigned>(berths_.size()); }
    const Berth &berth(unsigned thread) const { return berths_[thread]; }

    // Returns when all has arrived.
    void upload(void *to, const void *from, size_t bytes) const;

  private:
    char *pinned_ = nullptr;
    std::vector<Berth> berths_;
};

#endif
