// How a cell becomes a sort key.
#ifndef COOC_PAIRS_GPU_KEY_LAYOUT_CUH
#define COOC_PAIRS_GPU_KEY_LAYOUT_CUH

#include "common/gpu/runtime.cuh"

extern "C" {
#include "common/format/id_frame.h"
#include "pairs/backend.h"
}

//     cell = row << column_bits | column
//     key  = cell << tag_bits | a tag that gives its weight
//
// A symmetric window makes only the cells with row <= column, each pair once.
struct KeyLayout {
    KeyLayout(const struct window &window, const struct header &header)
        : rows(header.rows.count), columns(header_columns(&header)), span(window.span),
          column_bits(static_cast<int>(bit_width(columns))),
          cell_bits(static_cast<int>(bit_width(rows | 1)) + column_bits),
          symmetric(window.symmetric), is_boolean(window.boolean) {}

    uint32_t rows, columns, span;
    int column_bits, cell_bits;
    bool symmetric, is_boolean;

    __host__ __device__ u64 cell(u64 row, u64 column) const { return row << column_bits | column; }
    __device__ uint32_t row_of(u64 cell) const {
        return static_cast<uint32_t>(cell >> column_bits);
    }
    __device__ uint32_t column_of(u64 cell) const {
        return static_cast<uint32_t>(cell & ((u64{1} << column_bits) - 1));
    }
};

// The offsets of the window that one pass over a segment handles, nearest first. A key's tag is an
// index into these arrays. A window takes several passes if it has over MOST_OFFSETS offsets, or if
// its tags would not fit in a key beside the cell.
struct Pass {
    static constexpr int MOST_TAG_BITS = 5, MOST_OFFSETS = 1 << MOST_TAG_BITS;

    int count;
    int tag_bits;          // 0 if all weigh the same
    bool tags_are_weights; // for boolean windows: a tag is the weight less 1
    int16_t offset[MOST_OFFSETS];
    uint16_t place[MOST_OFFSETS];
    u64 weight[MOST_OFFSETS];
};

#endif
