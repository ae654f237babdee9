// Writes the pile as a run.
#ifndef COOC_PAIRS_GPU_EMITTER_CUH
#define COOC_PAIRS_GPU_EMITTER_CUH

#include "pairs/gpu/ferry.cuh"
#include "pairs/gpu/frames.cuh"

class Emitter {
  public:
    static size_t host_bytes(uint32_t rows, uint32_t columns);

    Emitter(const struct task &task, const Rows &rows, const Ferry &ferry)
        : task_(task), rows_(rows), ferry_(ferry) {}
    ~Emitter() { sums_free(&sums_); }

    // The rows have been built.
    void write();

  private:
    void fetch_sums(const struct sum_list &list, const u64 *from) const;
    uint32_t row_at(uint32_t cell) const;
    void ship(FrameOrders &orders, unsigned thread, struct row_sink *sink) const;
    void fill(unsigned thread, uint32_t first_row, uint32_t end_row, struct row_sink *sink) const;

    const struct task &task_;
    const Rows &rows_;
    const Ferry &ferry_;
    std::vector<uint32_t> starts_; // of each row, in the whole matrix
    struct sums sums_ = {};
};

#endif
