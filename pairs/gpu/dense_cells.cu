#include "pairs/gpu/dense_cells.cuh"

#include <algorithm>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>

namespace {

// Larger bands would catch few more pairs, and those would miss the cache.
constexpr int MOST_BITS = 23;

struct IsCounted {
    const u64 *values;
    __host__ __device__ bool operator()(u64 index) const { return values[index] != 0; }
};

__global__ void add_corners(DenseView dense) {
    auto place = static_cast<uint32_t>(thread_number());
    uint32_t side = 1U << dense.corner_bits;
    if (place >= side * side) return;
    for (u64 *copy = dense.corners + place; copy < dense.corners + DenseView::CORNERS * side * side;
         copy += side * side) {
        *dense.find(place / side, place % side) += *copy;
        *copy = 0;
    }
}

__global__ void take_values(CellArrays run, const uint32_t *length, DenseView dense,
                            KeyLayout layout) {
    size_t i = thread_number();
    if (i >= *length) return;
    u64 index = run.cells[i];
    run.cells[i] = dense.cell_at(index, layout);
    run.values[i] = dense.values[index];
    dense.values[index] = 0;
}

} // namespace

void DenseCells::open(size_t bytes) {
    int row_bits = layout_.cell_bits - layout_.column_bits;
    for (int bits = std::min(MOST_BITS, layout_.cell_bits); bits > 0; bits--) {
        int bands = std::min(row_bits, layout_.symmetric ? (bits + 1) / 2 : bits + 1);
        int corner_bits = std::min({DenseView::MOST_CORNER_BITS, bands - 1, bits / 3});
        size_t cells = static_cast<size_t>(bands) << bits;
        size_t count = cells + (size_t{DenseView::CORNERS} << 2 * corner_bits);
        if (count * sizeof(u64) > bytes || !values_.allocate(count)) continue;
        CUDA(cudaMemsetAsync(values_.data(), 0, count * sizeof(u64)));
        view_ = {values_.data(), values_.data() + cells, bits, bands, corner_bits};
        return;
    }
}

void DenseCells::add_up_corners() {
    if (!view_.corners) return;
    add_corners<<<blocks_for(size_t{1} << 2 * view_.corner_bits), BLOCK_THREADS>>>(view_);
    check_launch("add_corners");
}

void DenseCells::move_to(RunStack &stack, size_t first, size_t count) {
    RunStack::NewRun run = stack.add_run();
    scratch_.run("Select", [&](void *space, size_t &bytes) {
        return cub::DeviceSelect::If(space, bytes, thrust::counting_iterator<u64>(first),
                                     run.at.cells, run.length, static_cast<int>(count),
                                     IsCounted{view_.values});
    });
    take_values<<<blocks_for(count), BLOCK_THREADS>>>(run.at, run.length, view_, layout_);
    check_launch("take_values");
}
