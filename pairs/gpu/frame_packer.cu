#include "pairs/gpu/frame_packer.cuh"

namespace {

// A thread block packs a frame, a tile at a time, and each warp packs one block of the tile's
// lists.
constexpr unsigned TILE = WARP * WARP;
static_assert(WARP == BITPACK_BLOCK);

__device__ unsigned block_width(u64 number) {
    for (unsigned step = WARP / 2; step; step /= 2)
        number |= __shfl_xor_sync(WHOLE_WARP, number, step);
    unsigned width = 64 - static_cast<unsigned>(__clzll(static_cast<long long>(number)));
    return width > BITPACK_WIDEST ? 64 : width;
}

// Appends each thread's number to the list, which has `length` words. Returns the new length.
template <class Number>
__device__ uint32_t append_tile(PackedList<Number> &list, uint32_t length, uint32_t tile_start,
                                u64 number) {
    __shared__ uint32_t words[2 * TILE], widths[WARP];
    unsigned lane = threadIdx.x % WARP, warp = threadIdx.x / WARP, width = block_width(number);
    __syncthreads();
    words[threadIdx.x] = words[TILE + threadIdx.x] = 0;
    if (lane == 0) widths[warp] = width;
    __syncthreads();

    // A block of width w is w words long.
    unsigned before = warp_sum(lane < warp ? widths[lane] : 0), total = warp_sum(widths[lane]);
    unsigned word = before + lane * width / 32;
    for (unsigned shift = lane * width % 32; number; number >>= 32 - shift, shift = 0)
        atomicOr(&words[word++], static_cast<uint32_t>(number << shift));
    __syncthreads();

    for (unsigned i = threadIdx.x; i < total; i += TILE) list.words[length + i] = words[i];
    if (warp == 0) list.widths[tile_start / WARP + lane] = static_cast<uint8_t>(widths[lane]);
    return length + total;
}

__global__ void __launch_bounds__(TILE)
    pack(PackedFrame *frames, const __grid_constant__ FrameRanges ranges, RowView view) {
    const FrameRanges::Range range = ranges.range[blockIdx.x];
    PackedFrame &frame = frames[blockIdx.x];
    uint32_t gap_words = 0, value_words = 0;
    for (uint32_t tile = 0, row = range.first_row; tile < range.count; tile += TILE) {
        uint32_t i = tile + threadIdx.x, gap = 0;
        u64 value = 1;
        if (i < range.count) {
            row = view.row_at(range.first + i, row, range.end_row);
            uint32_t place = range.first + i - view.start[row];
            uint32_t column = view.column_at(row, place);
            value = view.value_at(row, place);
            gap = i && place ? column - view.column_at(row, place - 1) - 1 : column;
            if (i == 0) frame.first_column = column;
            if (i == range.count - 1) frame.last_column = column;
        }
        gap_words = append_tile(frame.column_gaps, gap_words, tile, gap);
        value_words = append_tile(frame.values, value_words, tile, value - 1);
    }
    if (threadIdx.x > 0) return;
    frame.column_gaps.word_count = gap_words;
    frame.values.word_count = value_words;
}

} // namespace

void pack_frames(PackedFrame *frames, const FrameRanges &ranges, const RowView &view,
                 cudaStream_t stream) {
    pack<<<static_cast<unsigned>(ranges.count), TILE, 0, stream>>>(frames, ranges, view);
    check_launch("pack");
    CUDA(cudaStreamSynchronize(stream));
}
