#include "tools/svd/gpu/sparse_product.cuh"

#include "tools/svd/gpu/transpose.cuh"

extern "C" {
#include "common/threads/threads.h"
}

namespace {

constexpr unsigned LANES_A_ROW = BLOCK / 4; // lanes that share a row of the block, a float4 each

// The lanes read 32 cells together. They then pass the cells round, and fetch four rows of the
// block at a time.
__global__ void multiply_pieces(CellsView cells, const uint64_t *starts, size_t pieces,
                                const float4 *__restrict__ block, float4 *sums) {
    size_t piece = thread_number() / WARP;
    if (piece >= pieces) return;
    unsigned lane = threadIdx.x % WARP, part = lane % LANES_A_ROW;
    uint64_t first = starts[piece], end = starts[piece + 1];
    auto cell_at = [&](uint64_t i) { return i >= first && i < end ? cells[i] : csr_cell{}; };

    // Whole cache lines cross the bus fastest.
    uint64_t at = first - first % (WARP / 2);
    csr_cell next = cell_at(at + lane);
    float4 sum{};
    for (; at < end; at += WARP) {
        csr_cell mine = next;
        next = cell_at(at + WARP + lane);
#pragma unroll
        for (unsigned owner = 0; owner < LANES_A_ROW; owner++) {
            uint32_t column = __shfl_sync(WHOLE_WARP, mine.column, owner, LANES_A_ROW);
            float value = __shfl_sync(WHOLE_WARP, mine.value, owner, LANES_A_ROW);
            add_scaled(sum, value, block[size_t{column} * LANES_A_ROW + part]);
        }
    }
    for (unsigned step = LANES_A_ROW; step < WARP; step *= 2) {
        sum.x += __shfl_xor_sync(WHOLE_WARP, sum.x, step);
        sum.y += __shfl_xor_sync(WHOLE_WARP, sum.y, step);
        sum.z += __shfl_xor_sync(WHOLE_WARP, sum.z, step);
        sum.w += __shfl_xor_sync(WHOLE_WARP, sum.w, step);
    }
    if (lane < LANES_A_ROW) sums[piece * LANES_A_ROW + lane] = sum;
}

__global__ void add_pieces(const float *sums, const uint64_t *first_pieces, size_t rows,
                           size_t length, float *product) {
    size_t row = thread_number() / BLOCK, vector = thread_number() % BLOCK;
    if (row >= length) return;
    float sum = 0;
    if (row < rows)
        for (uint64_t piece = first_pieces[row]; piece < first_pieces[row + 1]; piece++)
            sum += sums[piece * BLOCK + vector];
    product[thread_number()] = sum;
}

} // namespace

bool SparseMatrix::allocate(size_t rows, uint64_t cells) {
    return piece_starts_.allocate(most_pieces(rows, cells) + 1) && first_pieces_.allocate(rows + 1);
}

std::vector<uint64_t> SparseMatrix::cut_rows(const uint64_t *row_starts, size_t rows,
                                             const Staging &staging) {
    std::vector<uint64_t> starts, first_pieces{0};
    for (size_t row = 0; row < rows; row++) {
        for (uint64_t at = row_starts[row]; at < row_starts[row + 1]; at += PIECE_CELLS)
            starts.push_back(at);
        first_pieces.push_back(starts.size());
    }
    rows_ = rows;
    pieces_ = starts.size();
    starts.push_back(row_starts[rows]);
    staging.upload(piece_starts_.data(), starts.data(), starts.size() * sizeof(uint64_t));
    staging.upload(first_pieces_.data(), first_pieces.data(),
                   first_pieces.size() * sizeof(uint64_t));
    return starts;
}

size_t SparseMatrix::place(const csr &matrix, size_t room, const Staging &staging) {
    std::vector<uint64_t> starts = cut_rows(matrix.starts, matrix.rows, staging);
    size_t bytes = cells_.place(matrix.cells, csr_cell_count(&matrix), room, staging);
    if (cells_.view().on_host) return bytes;

    host_cells_ = matrix.cells;
    for (size_t piece = 0; piece < pieces_; piece++) {
        uint64_t end = starts[piece + 1];
        if (end <= cells_.view().resident) continue;
        if (batches_.empty() ||
            (end - batches_.back().first_cell) * sizeof(csr_cell) > STAGING_BYTES)
            batches_.push_back({piece, 0, starts[piece], 0});
        batches_.back().pieces++;
        batches_.back().cells += end - starts[piece];
    }
    return bytes;
}

bool SparseMatrix::transpose(const csr &matrix, const SparseMatrix &placed, size_t room,
                             const Staging &staging) {
    DeviceArray<csr_cell> cells;
    std::vector<uint64_t> starts;
    if (!transpose_on_card(matrix, placed.cells_.view(), room, staging, cells, starts))
        return false;
    cut_rows(starts.data(), matrix.columns, staging);
    cells_.adopt(cells);
    return true;
}

void SparseMatrix::launch(CellsView cells, size_t first, size_t pieces, const float *block,
                          float *scratch, cudaStream_t stream) const {
    if (!pieces) return;
    multiply_pieces<<<blocks_for(pieces * WARP), BLOCK_THREADS, 0, stream>>>(
        cells, piece_starts_.data() + first, pieces, reinterpret_cast<const float4 *>(block),
        reinterpret_cast<float4 *>(scratch + first * BLOCK));
    check_launch("multiply_pieces");
}

// Each thread copies a batch to its pinned buffer, from which the kernel reads it.
void SparseMatrix::multiply_batches(const float *block, float *scratch,
                                    const Staging &staging) const {
    auto multiply_batch = [&](size_t index, unsigned thread) {
        const Batch &batch = batches_[index];
        const Staging::Buffer &buffer = staging.buffer(thread);
        memcpy(buffer.pinned, host_cells_ + batch.first_cell, batch.cells * sizeof(csr_cell));
        CellsView cells{nullptr,
                        reinterpret_cast<const csr_cell *>(buffer.pinned) - batch.first_cell, 0};
        launch(cells, batch.first_piece, batch.pieces, block, scratch, buffer.stream);
        CUDA(cudaStreamSynchronize(buffer.stream));
    };
    CUDA(cudaStreamSynchronize(nullptr)); // the buffers' streams would not wait for `block`
    parallel_for(
        staging.buffers(), batches_.size(),
        [](void *task, size_t index, unsigned thread) {
            (*static_cast<decltype(multiply_batch) *>(task))(index, thread);
        },
        &multiply_batch);
}

void SparseMatrix::multiply(const float *block, float *product, size_t length, float *scratch,
                            const Staging &staging) const {
    launch(cells_.view(), 0, batches_.empty() ? pieces_ : batches_[0].first_piece, block, scratch,
           nullptr);
    if (!batches_.empty()) multiply_batches(block, scratch, staging);
    add_pieces<<<blocks_for(length * BLOCK), BLOCK_THREADS>>>(scratch, first_pieces_.data(), rows_,
                                                              length, product);
    check_launch("add_pieces");
}
