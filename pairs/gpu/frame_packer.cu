#include "pairs/gpu/frame_packer.cuh"

#include <numeric>

namespace {

// A thread block packs a chunk of a frame, and each warp one block of the chunk's lists.
static_assert(WARP == BITPACK_BLOCK);

__device__ unsigned block_width(u64 number) {
    for (unsigned step = WARP / 2; step; step /= 2)
        number |= __shfl_xor_sync(WHOLE_WARP, number, step);
    unsigned width = 64 - static_cast<unsigned>(__clzll(static_cast<long long>(number)));
    return width > BITPACK_WIDEST ? 64 : width;
}

// Packs each thread's number into the thread block's chunk of the list.
template <class Number> __device__ void pack_chunk(PackedList<Number> &list, u64 number) {
    __shared__ uint32_t words[2 * CHUNK], widths[WARP];
    unsigned lane = threadIdx.x % WARP, warp = threadIdx.x / WARP, width = block_width(number);
    __syncthreads();
    words[threadIdx.x] = words[CHUNK + threadIdx.x] = 0;
    if (lane == 0) widths[warp] = width;
    __syncthreads();

    // A block of width w is w words long.
    unsigned before = warp_sum(lane < warp ? widths[lane] : 0), total = warp_sum(widths[lane]);
    unsigned word = before + lane * width / 32;
    for (unsigned shift = lane * width % 32; number; number >>= 32 - shift, shift = 0)
        atomicOr(&words[word++], static_cast<uint32_t>(number << shift));
    __syncthreads();

    for (unsigned i = threadIdx.x; i < total; i += CHUNK) list.words[blockIdx.x][i] = words[i];
    if (warp == 0) list.widths[blockIdx.x][lane] = static_cast<uint8_t>(widths[lane]);
}

__global__ void __launch_bounds__(CHUNK)
    pack(PackedFrame *frames, const __grid_constant__ FrameRanges ranges, RowView view) {
    const FrameRanges::Range range = ranges.range[blockIdx.y];
    if (blockIdx.x * CHUNK >= range.count) return;
    PackedFrame &frame = frames[blockIdx.y];
    uint32_t i = blockIdx.x * CHUNK + threadIdx.x, gap = 0;
    u64 value = 1;
    if (i < range.count) {
        uint32_t row = view.row_at(range.first + i, range.first_row, range.end_row);
        uint32_t place = range.first + i - view.start[row];
        uint32_t column = view.column_at(row, place);
        value = view.value_at(row, place);
        gap = i && place ? column - view.column_at(row, place - 1) - 1 : column;
        if (i == 0) frame.first_column = column;
        if (i == range.count - 1) frame.last_column = column;
    }
    pack_chunk(frame.column_gaps, gap);
    pack_chunk(frame.values, value - 1);
}

template <class Number> struct packed_list close_up(PackedList<Number> &list, uint32_t count) {
    char *start = reinterpret_cast<char *>(list.words), *end = start;
    for (size_t chunk = 0; chunk < divide_up(count, CHUNK); chunk++) {
        size_t bytes =
            std::accumulate(list.widths[chunk], list.widths[chunk] + WARP, 0U) * sizeof(uint32_t);
        memmove(end, list.words[chunk], bytes);
        end += bytes;
    }
    return {list.widths, start, static_cast<size_t>(end - start)};
}

} // namespace

void pack_frames(PackedFrame *frames, const FrameRanges &ranges, const RowView &view,
                 cudaStream_t stream) {
    pack<<<dim3(FRAME_CHUNKS, static_cast<unsigned>(ranges.count)), CHUNK, 0, stream>>>(
        frames, ranges, view);
    check_launch("pack");
    CUDA(cudaStreamSynchronize(stream));
}

struct packed_cells join_chunks(PackedFrame &frame, uint32_t count) {
    return {frame.first_column, frame.last_column, close_up(frame.column_gaps, count),
            close_up(frame.values, count)};
}
