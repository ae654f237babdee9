#include "tools/svd/gpu/transpose.cuh"

#include <cstdlib>
#include <cub/device/device_radix_sort.cuh>

namespace {

// A warp takes a row. Each cell's column becomes its key, and its row takes the column's place.
__global__ void list_cells(CellsView cells, const uint64_t *starts, uint32_t rows, uint32_t *keys,
                           uint2 *values) {
    size_t row = thread_number() / WARP;
    if (row >= rows) return;
    for (uint64_t i = starts[row] + threadIdx.x % WARP; i < starts[row + 1]; i += WARP) {
        csr_cell cell = cells[i];
        keys[i] = cell.column;
        values[i] = {static_cast<uint32_t>(row), __float_as_uint(cell.value)};
    }
}

__global__ void find_starts(const uint32_t *keys, uint64_t count, uint32_t columns,
                            uint64_t *starts) {
    size_t column = thread_number();
    if (column > columns) return;
    uint64_t low = 0, high = count;
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if (keys[middle] < column)
            low = middle + 1;
        else
            high = middle;
    }
    starts[column] = low;
}

uint2 *as_words(const DeviceArray<csr_cell> &cells) {
    return reinterpret_cast<uint2 *>(cells.data());
}

// Before CUDA 12, the sort counts its items in an int. Tests set a lower limit in COOC_SORT_LIMIT.
uint64_t most_to_sort() {
    if (const char *limit = getenv("COOC_SORT_LIMIT")) return strtoull(limit, nullptr, 10);
    return CUDART_VERSION < 12000 ? INT32_MAX : UINT64_MAX;
}

} // namespace

bool transpose_on_card(const csr &matrix, CellsView cells, size_t room, const Staging &staging,
                       DeviceArray<csr_cell> &to, std::vector<uint64_t> &starts) {
    uint64_t count = csr_cell_count(&matrix);
    if (count > most_to_sort()) return false;
    size_t most_starts = max64(matrix.rows, matrix.columns) + 1, sort_bytes = 0;
    cub::DoubleBuffer<uint32_t> keys;
    cub::DoubleBuffer<uint2> values;
    auto sort = [&](void *space, size_t &bytes) {
        int bits = 32 - __builtin_clz(matrix.columns);
        return cub::DeviceRadixSort::SortPairs(space, bytes, keys, values, count, 0, bits);
    };
    check(sort(nullptr, sort_bytes), "SortPairs");

    DeviceArray<uint32_t> both_keys;
    DeviceArray<csr_cell> other;
    DeviceArray<uint64_t> card_starts;
    Scratch scratch;
    if (2 * count * (sizeof(uint32_t) + sizeof(csr_cell)) + most_starts * sizeof(uint64_t) +
                sort_bytes >
            room ||
        !both_keys.allocate(2 * count) || !to.allocate(count) || !other.allocate(count) ||
        !card_starts.allocate(most_starts) || !scratch.reserve(sort_bytes))
        return false;
    keys = {both_keys.data(), both_keys.data() + count};
    values = {as_words(to), as_words(other)};

    staging.upload(card_starts.data(), matrix.starts, csr_bytes(matrix.rows, 0));
    list_cells<<<blocks_for(size_t{matrix.rows} * WARP), BLOCK_THREADS>>>(
        cells, card_starts.data(), matrix.rows, keys.Current(), values.Current());
    check_launch("list_cells");
    scratch.run("SortPairs", sort);
    if (values.selector) to.swap(other);

    starts.resize(size_t{matrix.columns} + 1);
    find_starts<<<blocks_for(starts.size()), BLOCK_THREADS>>>(keys.Current(), count, matrix.columns,
                                                              card_starts.data());
    check_launch("find_starts");
    CUDA(cudaStreamSynchronize(nullptr));
    staging.download(starts.data(), card_starts.data(), csr_bytes(matrix.columns, 0));
    return true;
}
