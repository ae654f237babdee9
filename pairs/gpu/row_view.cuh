// Presents the stack's single run as the rows of the whole matrix. Of a symmetric matrix only one
// triangle is stored. An index gives the other, and it fits in the stack's spare half.
#ifndef COOC_PAIRS_GPU_ROW_VIEW_CUH
#define COOC_PAIRS_GPU_ROW_VIEW_CUH

#include "pairs/gpu/run_stack.cuh"

// A row is its mirrored cells, which lie left of the diagonal, and then its stored cells. Each
// table has an entry for each row, and one more.
struct RowView {
    explicit RowView(const KeyLayout &of) : layout(of) {}

    KeyLayout layout;
    const u64 *cells = nullptr, *values = nullptr;
    const uint32_t *by_column = nullptr; // indices of stored cells, in their mirror images' order
    uint32_t *stored_start = nullptr;    // in `cells`
    uint32_t *mirrored_start = nullptr;  // in `by_column`
    uint32_t *start = nullptr;           // in the whole matrix

    // The row of a cell of the whole matrix, which is from `row` up to `end_row`.
    __device__ uint32_t row_at(uint32_t cell, uint32_t row, uint32_t end_row) const {
        while (end_row - row > 1) {
            uint32_t middle = row + (end_row - row) / 2;
            (start[middle] <= cell ? row : end_row) = middle;
        }
        return row;
    }

    // Where the cell at a place in a row is stored, as itself or as its mirror image.
    __device__ uint32_t index_at(uint32_t row, uint32_t place) const {
        uint32_t mirrored = mirrored_start[row + 1] - mirrored_start[row];
        return place < mirrored ? by_column[mirrored_start[row] + place]
                                : stored_start[row] + place - mirrored;
    }

    __device__ uint32_t column_at(uint32_t row, uint32_t place) const {
        u64 cell = cells[index_at(row, place)];
        return layout.row_of(cell) == row ? layout.column_of(cell) : layout.row_of(cell);
    }

    // In a symmetric matrix, a pair on the diagonal counts twice, except in boolean counts.
    __device__ u64 value_at(uint32_t row, uint32_t place) const {
        uint32_t index = index_at(row, place);
        bool is_twice =
            layout.symmetric && !layout.is_boolean && cells[index] == layout.cell(row, row);
        return values[index] * (is_twice ? 2 : 1);
    }
};

class Rows {
  public:
    static size_t device_bytes(const KeyLayout &layout);

    Rows(const KeyLayout &layout, Scratch &scratch) : view_(layout), scratch_(scratch) {}
    [[nodiscard]] bool open();

    // Indexes and sums the stack's first `length` cells, and waits. The stack must then stay as it
    // is.
    void build(const RunStack &stack, size_t length);

    // These point into the device.
    const RowView &view() const { return view_; }
    const u64 *row_sums() const { return sums_.data(); }
    const u64 *column_sums() const { return sums_.data() + column_sums_at(view_.layout); }
    const u64 *diagonal() const { return column_sums() + view_.layout.columns; } // if boolean

  private:
    static size_t sum_count(const KeyLayout &layout) {
        return column_sums_at(layout) + size_t{layout.columns} * (layout.is_boolean ? 2 : 1);
    }
    static size_t column_sums_at(const KeyLayout &layout) {
        return layout.symmetric ? 0 : layout.rows;
    }
    void mirror(const RunStack &stack, size_t length);

    RowView view_;
    Scratch &scratch_;
    DeviceArray<uint32_t> tables_;
    DeviceArray<u64> sums_;
};

#endif
