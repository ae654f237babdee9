// A sparse matrix on the GPU, which multiplies blocks.
#ifndef COOC_SVD_GPU_SPARSE_PRODUCT_CUH
#define COOC_SVD_GPU_SPARSE_PRODUCT_CUH

#include "common/gpu/device_cells.cuh"

extern "C" {
#include "tools/svd/backend.h"
}

// Rows are cut into pieces of at most PIECE_CELLS. A warp multiplies each, and a second kernel adds
// up each row's in order.
class SparseMatrix {
  public:
    static constexpr size_t PIECE_CELLS = 1024;

    static size_t most_pieces(size_t rows, uint64_t cells) { return rows + cells / PIECE_CELLS; }

    // How much of the card's memory allocate() takes. That does not include the cells.
    static size_t bytes(size_t rows, uint64_t cells) {
        return (most_pieces(rows, cells) + rows + 2) * sizeof(uint64_t);
    }
    [[nodiscard]] bool allocate(size_t rows, uint64_t cells);

    // As DeviceCells::place().
    size_t place(const csr &matrix, size_t room, const Staging &staging);

    // Makes this the transpose of `matrix`, which is on the card as `placed`. Returns false if that
    // needs more than `room` bytes.
    [[nodiscard]] bool transpose(const csr &matrix, const SparseMatrix &placed, size_t room,
                                 const Staging &staging);

    // `length` is at least the matrix's rows. `scratch` has BLOCK floats for each piece.
    void multiply(const float *block, float *product, size_t length, float *scratch,
                  const Staging &staging) const;

  private:
    // Neighbouring pieces whose cells are in host memory that kernels cannot read. They are copied
    // through a staging buffer, so a batch must fit one.
    struct Batch {
        size_t first_piece, pieces;
        uint64_t first_cell, cells;
    };

    // Returns the start of each piece, and the end of the last.
    std::vector<uint64_t> cut_rows(const uint64_t *row_starts, size_t rows, const Staging &staging);
    void launch(CellsView cells, size_t first, size_t pieces, const float *block, float *scratch,
                cudaStream_t stream) const;
    void multiply_batches(const float *block, float *scratch, const Staging &staging) const;

    size_t rows_ = 0, pieces_ = 0;
    DeviceCells cells_;
    const csr_cell *host_cells_ = nullptr;
    std::vector<Batch> batches_;
    DeviceArray<uint64_t> piece_starts_, first_pieces_; // each has one more entry, for the end
};

#endif
