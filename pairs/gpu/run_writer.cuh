// Writes the stack as a run.
#ifndef COOC_PAIRS_GPU_RUN_WRITER_CUH
#define COOC_PAIRS_GPU_RUN_WRITER_CUH

#include "common/gpu/staging.cuh"
#include "pairs/gpu/frame_packer.cuh"
#include "pairs/gpu/run_sender.cuh"
#include "pairs/gpu/token_counts.cuh"

class RunWriter {
  public:
    RunWriter(const struct task &task, const Rows &rows, const Staging &staging, RunSender &sender)
        : task_(task), rows_(rows), staging_(staging), sender_(sender) {}

    // Call Rows::build() first. `windows` is the number of windows, for boolean counts.
    void write(uint64_t windows, TokenCounts &tokens);

  private:
    void fetch_sums(const struct sum_list &list, const u64 *from) const;
    uint32_t row_at(uint32_t cell) const;
    void pack_and_deliver(FrameRanges &ranges, unsigned thread, struct row_sink *sink) const;
    void fill(unsigned thread, uint32_t first_row, uint32_t end_row, struct row_sink *sink) const;

    const struct task &task_;
    const Rows &rows_;
    const Staging &staging_;
    RunSender &sender_;
    const RunSender::Outline *run_ = nullptr;
};

#endif
