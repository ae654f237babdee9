// Finds the pairs in the boolean windows of a segment. Any two presences (presences.h) that overlap
// make a pair, as does each with itself. The size of the overlap is the pair's weight.
#ifndef COOC_PAIRS_GPU_BOOLEAN_KEYS_CUH
#define COOC_PAIRS_GPU_BOOLEAN_KEYS_CUH

#include "common/gpu/staging.cuh"
#include "pairs/gpu/dense_cells.cuh"

extern "C" {
#include "pairs/presences.h"
}

class BooleanKeys {
  public:
    static constexpr size_t BYTES_AN_ID = sizeof(presence) + sizeof(u64);

    BooleanKeys(const struct task &task, Scratch &scratch);
    ~BooleanKeys();

    // For segments of up to so many ids. False if the device has no room.
    [[nodiscard]] bool open(size_t most_ids);
    const Pass &pass() const { return pass_; }

    // Each of these takes a segment, and returns how many pairs it has. The presences of sliding
    // windows are found on the device, from ids with the window's reach on each side. Those of
    // whole documents are found on the host.
    size_t take_windows(const uint32_t *device_ids, size_t count);
    size_t take_documents(struct segment segment, const Staging &staging);

    // Gives the sink the segment's pairs from `first` on.
    void find_pairs(const PairSink &sink, size_t first, size_t count) const;

    // Returns the number of windows in the segments since the last call.
    uint64_t collect_windows() { return std::exchange(windows_, 0); }

  private:
    size_t count_keys();

    const struct task &task_;
    Scratch &scratch_;
    Pass pass_ = {};
    presence_list documents_ = {};
    DeviceArray<presence> presences_;
    DeviceArray<u64> key_starts_; // where each presence's keys start, and the end
    DeviceArray<u64> window_count_;
    size_t presence_count_ = 0;
    uint64_t windows_ = 0;
};

#endif
