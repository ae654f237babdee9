// Counts the cells of frequent words in place, so that few pairs are left to be sorted. Ids go by
// frequency, so those are the cells where row times column is small.
#ifndef COOC_PAIRS_GPU_DENSE_CELLS_CUH
#define COOC_PAIRS_GPU_DENSE_CELLS_CUH

#include "pairs/gpu/run_stack.cuh"

// Band k is the 2^k rows from 2^k - 1 on. Each band has 2^bits cells, so its rows are half as long
// as those before. The cells lie in order of row and column.
//
// Atomic additions to one cache line are serialised. So the top left corner, which gets the most,
// has several copies. Thread blocks use different copies, and these are added up at the end.
struct DenseView {
    static constexpr int MOST_CORNER_BITS = 7, CORNERS = 32;

    u64 *values, *corners;
    int bits, bands, corner_bits;

    __device__ u64 *find_copy(uint32_t row, uint32_t column) const {
        if (!corners || (row | column) >> corner_bits) return find(row, column);
        return corners + ((((blockIdx.x % CORNERS << corner_bits) + row) << corner_bits) + column);
    }

    // Null for a cell that is not here.
    __device__ u64 *find(uint32_t row, uint32_t column) const {
        int band = 31 - __clz(static_cast<int>(row + 1));
        if (band >= bands || column >> (bits - band)) return nullptr;
        return values + ((band << bits) + ((row + 1 - (1 << band)) << (bits - band)) + column);
    }

    __device__ u64 cell_at(u64 index, const KeyLayout &layout) const {
        auto band = static_cast<int>(index >> bits);
        u64 place = index & ((1 << bits) - 1);
        return layout.cell((1 << band) - 1 + (place >> (bits - band)),
                           place & ((1 << (bits - band)) - 1));
    }
};

// Where a kernel's pairs go: into the dense cells, or else onto the end of a list of keys.
struct PairSink {
    DenseView dense;
    KeyLayout layout;
    int tag_bits;
    u64 *keys, *key_count;

    // each(visit) calls visit(row, column, weight, tag) for the thread's pairs. Every thread of the
    // block must come here. The keys' order varies, but their sums do not.
    template <class Each> __device__ void take(Each each) const {
        unsigned count = 0;
        each([&](uint32_t row, uint32_t column, u64 weight, unsigned) {
            u64 *value = dense.find_copy(row, column);
            if (value) atomicAdd(value, weight);
            count += !value;
        });
        u64 *key = claim(count);
        if (count)
            each([&](uint32_t row, uint32_t column, u64, unsigned tag) {
                if (!dense.find(row, column))
                    *key++ = layout.cell(row, column) << tag_bits | (tag_bits ? tag : 0);
            });
    }

  private:
    // Reserves room for the thread's keys. A block does so with one atomic addition for all its
    // threads, since additions to the list's length are serialised.
    __device__ u64 *claim(unsigned count) const {
        __shared__ unsigned total;
        __shared__ u64 first;
        if (threadIdx.x == 0) total = 0;
        __syncthreads();
        unsigned before = count ? atomicAdd(&total, count) : 0;
        __syncthreads();
        if (threadIdx.x == 0) first = atomicAdd(key_count, u64{total});
        __syncthreads();
        return keys + first + before;
    }
};

class DenseCells {
  public:
    DenseCells(const KeyLayout &layout, Scratch &scratch) : layout_(layout), scratch_(scratch) {}

    // Takes no more than `bytes`, and less if the device refuses.
    void open(size_t bytes);
    size_t device_bytes() const { return values_.size() * sizeof(u64); }
    size_t size() const { return static_cast<size_t>(view_.bands) << view_.bits; }
    const DenseView &view() const { return view_; }

    // Call this before the cells are moved.
    void add_up_corners();

    // Takes the `count` cells that start at `first`, and moves those that are not 0 to the stack.
    // The stack must have room for all of them.
    void move_to(RunStack &stack, size_t first, size_t count);

  private:
    const KeyLayout &layout_;
    Scratch &scratch_;
    DeviceArray<u64> values_;
    DenseView view_ = {};
};

#endif
