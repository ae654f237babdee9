// The cells counted so far, which stay on the device as a stack of sorted runs. Runs of like size
// are merged, so a cell is moved a logarithmic number of times.
#ifndef COOC_PAIRS_GPU_RUN_STACK_CUH
#define COOC_PAIRS_GPU_RUN_STACK_CUH

#include "pairs/gpu/key_layout.cuh"

#include <vector>

struct CellArrays {
    u64 *cells, *values;
};

class RunStack {
  public:
    // BYTES_A_CELL is the memory for each cell of capacity: 16 bytes for the cell and its value, 16
    // more to sort and merge in, and 1 of scratch.
    static constexpr size_t BYTES_A_CELL = 33, LEAST_CELLS = 1024, LEAST_SCRATCH = 64 * KIB;
    static constexpr size_t LEAST_BYTES = LEAST_SCRATCH + LEAST_CELLS * BYTES_A_CELL;

    RunStack(const KeyLayout &layout, Scratch &scratch) : layout_(layout), scratch_(scratch) {}

    // The stack will take no more than `bytes`. False if not even the least can be had.
    [[nodiscard]] bool open(size_t bytes);

    // Returns how many of `wanted` keys there is room for, after growing or merging if that helps.
    // 0 means that the stack should be written out and cleared.
    size_t make_room(size_t wanted);

    // Where to put that many keys; add_keys() then starts to sort and sum them, and does not wait.
    u64 *keys() const { return spare().cells; }
    void add_keys(size_t count, const Pass &pass);

    // Instead of add_keys(), for cells that are already sorted: add_run() returns where on the
    // device to write them and their number.
    struct NewRun {
        CellArrays at;
        uint32_t *length;
    };
    NewRun add_run();

    // Merges all into one run, whose length it returns.
    size_t merge_all();
    CellArrays runs() const { return arrays_of(runs_); }
    CellArrays spare() const { return arrays_of(spare_); }
    void clear() { ends_.clear(); }

  private:
    static CellArrays arrays_of(const DeviceArray<u64> &array) {
        return {array.data(), array.data() + array.size() / 2};
    }
    size_t capacity() const { return spare_.size() / 2; }
    size_t end_of(size_t depth) const { return depth ? ends_[depth - 1] : 0; }
    size_t used() const { return end_of(ends_.size()); }

    bool grow(size_t cells);
    void finish_adding();
    void merge_top();

    const KeyLayout &layout_;
    Scratch &scratch_;
    size_t most_cells_ = 0;
    DeviceArray<u64> runs_, spare_;
    DeviceArray<u64> weights_;     // of the pass being summed
    DeviceArray<uint32_t> length_; // of the last run summed
    std::vector<size_t> ends_;     // of each run, from the oldest
    bool is_adding_ = false;       // the device has a further run, of a length not yet known here
};

#endif
