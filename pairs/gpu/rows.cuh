// Presents the pile's one run as the rows of the whole matrix. A triangle is mirrored through an
// index, as its cells are fetched, so the mirror takes no memory beyond the pile's spare half.
#ifndef COOC_PAIRS_GPU_ROWS_CUH
#define COOC_PAIRS_GPU_ROWS_CUH

#include "pairs/gpu/pile.cuh"

// A row is its mirrored cells, which lie left of the diagonal, and then its held cells. Each table
// has an entry for each row, and one more.
struct RowView {
    Layout layout;
    const u64 *cells, *values;
    const uint32_t *by_column; // the indices of the held cells, in the order of their mirror images
    uint32_t *held_start;      // in `cells`
    uint32_t *mirrored_start;  // in `by_column`
    uint32_t *start;           // in the whole matrix
};

class Rows {
  public:
    static size_t device_bytes(const Layout &layout);

    Rows(const Layout &layout, Scratch &scratch) : view_{layout}, scratch_(scratch) {}
    [[nodiscard]] bool open();

    // Indexes and sums the pile's first `length` cells, and waits. The pile must then stay as it
    // is.
    void build(const Pile &pile, size_t length);

    // On the device.
    const uint32_t *starts() const { return view_.start; }
    const u64 *row_sums() const { return sums_.data(); }
    const u64 *column_sums() const { return sums_.data() + column_sums_at(view_.layout); }

    // Writes `count` values, and then their 32-bit columns, from cell `first` of the whole matrix
    // on. They lie in the rows from `first_row` up to `end_row`. Any thread may call this.
    void fetch(char *out, uint32_t first, uint32_t count, uint32_t first_row, uint32_t end_row,
               cudaStream_t stream) const;

  private:
    static size_t column_sums_at(const Layout &layout) {
        return layout.symmetric ? 0 : layout.rows;
    }
    void mirror(const Pile &pile, size_t length);

    RowView view_;
    Scratch &scratch_;
    DeviceArray<uint32_t> tables_;
    DeviceArray<u64> sums_;
};

#endif
