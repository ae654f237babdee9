#include "pairs/gpu/run_stack.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <thrust/execution_policy.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/merge.h>

namespace {

// The number of cells must fit an int, as CUB prefers, and 32 bits with their mirror images.
constexpr size_t MOST_CELLS = 2'000'000'000;

struct CellOfKey {
    int tag_bits;
    __host__ __device__ u64 operator()(u64 key) const { return key >> tag_bits; }
};

struct WeightOfKey {
    const u64 *weights; // or null
    u64 tag_mask;
    __host__ __device__ u64 operator()(u64 key) const {
        return weights ? weights[key & tag_mask] : (key & tag_mask) + 1;
    }
};

struct Add {
    __host__ __device__ u64 operator()(u64 a, u64 b) const { return a + b; }
};

// Integers only: a sum of floating-point numbers would depend on the order.
template <class Cells, class Values>
void sum_equal_cells(Cells cells, Values values, size_t count, CellArrays out, uint32_t *length,
                     Scratch &scratch) {
    scratch.run("ReduceByKey", [&](void *space, size_t &bytes) {
        return cub::DeviceReduce::ReduceByKey(space, bytes, cells, out.cells, values, out.values,
                                              length, Add{}, static_cast<int>(count));
    });
}

CellArrays from(CellArrays arrays, size_t index) {
    return {arrays.cells + index, arrays.values + index};
}

void copy(u64 *to, const u64 *from, size_t count) {
    if (count) CUDA(cudaMemcpyAsync(to, from, count * sizeof(u64), cudaMemcpyDeviceToDevice));
}

} // namespace

bool RunStack::open(size_t bytes) {
    if (bytes < LEAST_BYTES) return false;
    most_cells_ = min64((bytes - LEAST_SCRATCH) / BYTES_A_CELL, MOST_CELLS);
    return length_.allocate(1) && weights_.allocate(Pass::MOST_OFFSETS) && grow(LEAST_CELLS);
}

// Raises the capacity to `cells`. If the device refuses that much memory, it tries again with half
// the increase, and takes that as its limit from then on. False if even the old capacity is
// refused.
bool RunStack::grow(size_t cells) {
    size_t least = max64(capacity(), LEAST_CELLS);
    spare_.release();
    for (;;) {
        DeviceArray<u64> larger;
        if (runs_.size() / 2 < cells && larger.allocate(2 * cells)) {
            copy(arrays_of(larger).cells, runs().cells, used());
            copy(arrays_of(larger).values, runs().values, used());
            runs_.swap(larger);
            larger.release();
        }
        // The scratch comes last: it never shrinks, so it must not grow in a try that fails.
        if (runs_.size() / 2 >= cells && spare_.allocate(2 * cells) &&
            scratch_.reserve(LEAST_SCRATCH + cells))
            return true;
        if (cells == least) return false;
        cells = least + (cells - least) / 2;
        most_cells_ = cells;
    }
}

size_t RunStack::make_room(size_t wanted) {
    finish_adding();

    // Growing takes longer than a sort, so room for half of the wanted keys is enough, unless that
    // would cause the merge below.
    size_t enough = max64(divide_up(wanted, 2), min64(wanted, capacity() / 8));
    if (capacity() - used() < enough && capacity() < most_cells_ &&
        !grow(min64(max64(used() + wanted, 2 * capacity()), most_cells_)))
        fail_gpu("its memory was taken by another process");

    // Merge when under an eighth is free. It must leave a quarter, or it would soon be repeated.
    if (capacity() - used() < min64(wanted, capacity() / 8)) {
        merge_all();
        if (capacity() - used() < min64(wanted, capacity() / 4)) return 0;
    }
    return min64(wanted, capacity() - used());
}

void RunStack::add_keys(size_t count, const Pass &pass) {
    CUDA(cudaMemcpyAsync(weights_.data(), pass.weight, sizeof pass.weight, cudaMemcpyHostToDevice));
    cub::DoubleBuffer<u64> keys(spare().cells, spare().values);
    scratch_.run("SortKeys", [&](void *space, size_t &bytes) {
        return cub::DeviceRadixSort::SortKeys(space, bytes, keys, static_cast<int>(count),
                                              pass.tag_bits, pass.tag_bits + layout_.cell_bits);
    });
    WeightOfKey weight{pass.tags_are_weights ? nullptr : weights_.data(),
                       (u64{1} << pass.tag_bits) - 1};
    NewRun run = add_run();
    sum_equal_cells(thrust::make_transform_iterator(keys.Current(), CellOfKey{pass.tag_bits}),
                    thrust::make_transform_iterator(keys.Current(), weight), count, run.at,
                    run.length, scratch_);
}

RunStack::NewRun RunStack::add_run() {
    is_adding_ = true;
    return {from(runs(), used()), length_.data()};
}

void RunStack::merge_top() {
    size_t depth = ends_.size(), first = end_of(depth - 2), second = end_of(depth - 1),
           end = used();
    CellArrays in = runs(), out = spare();
    thrust::merge_by_key(THRUST_POLICY(scratch_), in.cells + first, in.cells + second,
                         in.cells + second, in.cells + end, in.values + first, in.values + second,
                         out.cells, out.values);
    sum_equal_cells(out.cells, out.values, end - first, from(in, first), length_.data(), scratch_);
    ends_.pop_back();
    ends_.back() = first + fetch(length_.data());
}

void RunStack::finish_adding() {
    if (!std::exchange(is_adding_, false)) return;
    size_t length = fetch(length_.data());
    if (length) ends_.push_back(used() + length);
    for (size_t depth; (depth = ends_.size()) > 1; merge_top())
        if (end_of(depth - 1) - end_of(depth - 2) > 2 * (used() - end_of(depth - 1))) break;
}

size_t RunStack::merge_all() {
    finish_adding();
    while (ends_.size() > 1) merge_top();
    return used();
}
