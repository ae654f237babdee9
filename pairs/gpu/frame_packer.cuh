// Packs the columns and values of frames on the device, so that a tenth as much crosses the bus and
// the host has only to add the rows and the checksum. The lists are those of bitpack.h, to the
// byte.
#ifndef COOC_PAIRS_GPU_FRAME_PACKER_CUH
#define COOC_PAIRS_GPU_FRAME_PACKER_CUH

#include "pairs/gpu/row_view.cuh"

extern "C" {
#include "common/format/bitpack.h"
}

// Which cells of the whole matrix some frames are to hold.
struct FrameRanges {
    static constexpr int MOST = 16;

    int count;
    struct Range {
        uint32_t first, count;       // of the cells
        uint32_t first_row, end_row; // bounds on their rows
    } range[MOST];
};

constexpr unsigned CHUNK = WARP * WARP, FRAME_CHUNKS = FRAME_ITEMS / CHUNK;

// A frame is packed in chunks of CHUNK cells, all in parallel. So each chunk has room for the
// widest numbers.
template <class Number> struct PackedList {
    uint8_t widths[FRAME_CHUNKS][CHUNK / BITPACK_BLOCK];
    uint32_t words[FRAME_CHUNKS][CHUNK * sizeof(Number) / sizeof(uint32_t)];
};

struct PackedFrame {
    uint32_t first_column, last_column;
    PackedList<uint32_t> column_gaps;
    PackedList<u64> values;
};

// Fills a frame for each range, in pinned host memory, and waits. Any thread may call this.
void pack_frames(PackedFrame *frames, const FrameRanges &ranges, const RowView &view,
                 cudaStream_t stream);

// Moves the chunks of a filled frame of `count` cells together, in place, to make contiguous lists.
struct packed_cells join_chunks(PackedFrame &frame, uint32_t count);

#endif
