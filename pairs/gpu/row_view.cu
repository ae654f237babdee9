#include "pairs/gpu/row_view.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace {

constexpr unsigned TABLES = 3;

struct FirstCellOfRow {
    KeyLayout layout;
    __host__ __device__ u64 operator()(u64 row) const { return layout.cell(row, 0); }
};

// Lists the row of each cell's mirror image, plus 1; or 0 for a cell on the diagonal.
__global__ void list_mirror_rows(uint32_t *rows, uint32_t *indices, RowView view, size_t length) {
    size_t i = thread_number();
    if (i >= length) return;
    u64 cell = view.cells[i];
    uint32_t column = view.layout.column_of(cell);
    rows[i] = column != view.layout.row_of(cell) ? column + 1 : 0;
    indices[i] = static_cast<uint32_t>(i);
}

__global__ void add_starts(RowView view) {
    size_t row = thread_number();
    if (row > view.layout.rows) return;
    view.start[row] = view.stored_start[row] + view.mirrored_start[row] - view.mirrored_start[0];
}

// A warp sums each row. In a symmetric matrix the row and column sums are one table, so a diagonal
// cell is added twice, as it should be. A boolean one is added once, and also stored after the
// sums.
__global__ void add_sums(u64 *row_sums, u64 *column_sums, RowView view) {
    size_t row = thread_number() / WARP;
    if (row >= view.layout.rows) return;
    u64 sum = 0;
    for (uint32_t i = view.stored_start[row] + threadIdx.x % WARP; i < view.stored_start[row + 1];
         i += WARP) {
        sum += view.values[i];
        uint32_t column = view.layout.column_of(view.cells[i]);
        if (view.layout.is_boolean && column == row)
            column_sums[view.layout.columns + row] = view.values[i];
        else
            atomicAdd(&column_sums[column], view.values[i]);
    }
    sum = warp_sum(sum);
    if (threadIdx.x % WARP == 0) atomicAdd(&row_sums[row], sum);
}

} // namespace

size_t Rows::device_bytes(const KeyLayout &layout) {
    return TABLES * (size_t{layout.rows} + 1) * sizeof(uint32_t) + sum_count(layout) * sizeof(u64);
}

bool Rows::open() {
    const KeyLayout &layout = view_.layout;
    size_t entries = size_t{layout.rows} + 1;
    if (!tables_.allocate(TABLES * entries)) return false;
    CUDA(cudaMemsetAsync(tables_.data(), 0, tables_.size() * sizeof(uint32_t)));
    view_.stored_start = tables_.data();
    view_.mirrored_start = view_.stored_start + entries;
    view_.start = view_.mirrored_start + entries;
    return sums_.allocate(sum_count(layout));
}

// The cells are in order of row, so a stable sort by column orders their mirror images.
void Rows::mirror(const RunStack &stack, size_t length) {
    auto *row_space = reinterpret_cast<uint32_t *>(stack.spare().cells);
    auto *index_space = reinterpret_cast<uint32_t *>(stack.spare().values);
    cub::DoubleBuffer<uint32_t> rows(row_space, row_space + length);
    cub::DoubleBuffer<uint32_t> indices(index_space, index_space + length);
    list_mirror_rows<<<blocks_for(length + 1), BLOCK_THREADS>>>(row_space, index_space, view_,
                                                                length);
    check_launch("list_mirror_rows");
    scratch_.run("SortPairs", [&](void *space, size_t &bytes) {
        return cub::DeviceRadixSort::SortPairs(
            space, bytes, rows, indices, static_cast<int>(length), 0, view_.layout.column_bits);
    });
    view_.by_column = indices.Current();

    thrust::counting_iterator<u64> from_one(1);
    thrust::lower_bound(THRUST_POLICY(scratch_), rows.Current(), rows.Current() + length, from_one,
                        from_one + view_.layout.rows + 1, view_.mirrored_start);
}

void Rows::build(const RunStack &stack, size_t length) {
    size_t rows = view_.layout.rows;
    view_.cells = stack.runs().cells;
    view_.values = stack.runs().values;
    auto first_cells = thrust::make_transform_iterator(thrust::counting_iterator<u64>(0),
                                                       FirstCellOfRow{view_.layout});
    thrust::lower_bound(THRUST_POLICY(scratch_), view_.cells, view_.cells + length, first_cells,
                        first_cells + static_cast<ptrdiff_t>(rows + 1), view_.stored_start);
    if (view_.layout.symmetric) mirror(stack, length);
    add_starts<<<blocks_for(rows + 1), BLOCK_THREADS>>>(view_);
    check_launch("add_starts");

    CUDA(cudaMemsetAsync(sums_.data(), 0, sums_.size() * sizeof(u64)));
    add_sums<<<blocks_for(rows * WARP + 1), BLOCK_THREADS>>>(
        sums_.data(), sums_.data() + column_sums_at(view_.layout), view_);
    check_launch("add_sums");
    CUDA(cudaStreamSynchronize(nullptr));
}
