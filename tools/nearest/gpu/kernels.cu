#include "tools/nearest/gpu/kernels.cuh"

#include <cmath>
#include <mma.h>

namespace wmma = nvcuda::wmma;

namespace {

// Each warp makes a square of this many tiles a side, and a thread block a square of 2 by 2 warps.
constexpr unsigned WARP_TILES = 4, WARP_SIDE = WARP_TILES * TILE, SQUARE_SIDE = 2 * WARP_SIDE;
constexpr unsigned PRODUCT_THREADS = 4 * WARP, SQUARES_DOWN = BLOCK_WORDS / SQUARE_SIDE;
static_assert(BLOCK_WORDS % SQUARE_SIDE == 0);

constexpr unsigned LIST_THREADS = 1024;

// The most by which a rough cosine can be wrong. Rounding to half precision changes a value by at
// most 2^-11 of itself, or by 2^-25 if it is tiny. By the Cauchy-Schwarz inequality, that changes
// the product of two unit vectors of up to 16,384 dimensions by less than 2^-10 + 2^-16. The terms
// are then exact. Tensor cores may truncate as they add, which loses at most 2^-23 on each term and
// 2^-23 on each partial sum, since all are below 2.
float most_error(size_t dimensions) {
    return 0x1p-10F + 0x1p-16F + static_cast<float>(dimensions) * 0x1p-22F;
}

__device__ size_t tile_start(Units units, size_t row, size_t dimension) {
    return row * units.dimensions + dimension * TILE;
}

// A warp for each row.
__global__ void round_units(Units units, held_vectors vectors) {
    size_t row = thread_number() / WARP;
    bool has_direction = row < vectors.count && vectors.lengths[row] > 0;
    double scale = has_direction ? 1 / vectors.lengths[row] : 0;
    for (size_t d = threadIdx.x % WARP; d < units.dimensions; d += WARP) {
        float value = has_direction ? 0 : NAN;
        if (has_direction && d < vectors.dimensions)
            value = static_cast<float>(vectors.values[row * vectors.dimensions + d] * scale);
        size_t tile = tile_start(units, row - row % TILE, d - d % TILE);
        units.values[tile + row % TILE * TILE + d % TILE] = __float2half_rn(value);
    }
}

// Tiles are read through the caches, not staged in shared memory: writing the cosines takes longer
// than either. Neighbouring thread blocks read the same rows.
__global__ void __launch_bounds__(PRODUCT_THREADS)
    multiply_tiles(Units units, size_t first_row, float *cosines) {
    unsigned warp = threadIdx.x / WARP;
    size_t word = blockIdx.x % SQUARES_DOWN * SQUARE_SIDE + warp % 2 * WARP_SIDE;
    size_t row = size_t{blockIdx.x} / SQUARES_DOWN * SQUARE_SIDE + warp / 2 * WARP_SIDE;

    wmma::fragment<wmma::accumulator, TILE, TILE, TILE, float> sums[WARP_TILES][WARP_TILES];
    for (auto &line : sums)
        for (auto &sum : line) wmma::fill_fragment(sum, 0);
    for (size_t d = 0; d < units.dimensions; d += TILE) {
        wmma::fragment<wmma::matrix_a, TILE, TILE, TILE, __half, wmma::row_major> words[WARP_TILES];
        wmma::fragment<wmma::matrix_b, TILE, TILE, TILE, __half, wmma::col_major> rows[WARP_TILES];
#pragma unroll
        for (unsigned i = 0; i < WARP_TILES; i++) {
            size_t word_tile = tile_start(units, first_row + word + i * TILE, d);
            wmma::load_matrix_sync(words[i], units.values + word_tile, TILE);
            wmma::load_matrix_sync(rows[i], units.values + tile_start(units, row + i * TILE, d),
                                   TILE);
        }
#pragma unroll
        for (unsigned i = 0; i < WARP_TILES; i++)
#pragma unroll
            for (unsigned j = 0; j < WARP_TILES; j++)
                wmma::mma_sync(sums[i][j], words[i], rows[j], sums[i][j]);
    }
#pragma unroll
    for (unsigned i = 0; i < WARP_TILES; i++)
#pragma unroll
        for (unsigned j = 0; j < WARP_TILES; j++)
            wmma::store_matrix_sync(cosines + (word + i * TILE) * units.rows + row + j * TILE,
                                    sums[i][j], static_cast<unsigned>(units.rows),
                                    wmma::mem_row_major);
}

// A value that more than `top` of the thread block's peaks reach, and nearly the highest; or else
// -2.
__device__ float bound_of_peaks(float4 peaks, uint32_t top) {
    float bound = -2;
    for (float step = 2; step > 0x1p-14F; step /= 2) {
        float tried = bound + step;
        unsigned reached = __syncthreads_count(peaks.x >= tried);
        reached += __syncthreads_count(peaks.y >= tried);
        reached += __syncthreads_count(peaks.z >= tried);
        reached += __syncthreads_count(peaks.w >= tried);
        if (reached > top) bound = tried;
    }
    return bound;
}

// A thread block for each word. Each thread finds the peaks of four sets of rows. If more than
// `top` peaks reach a bound, then `top` rows other than the word's own have exact cosines above the
// bound less the error. So no neighbour has a rough cosine below the bound less twice the error.
// Only the few threads with a peak above that read their rows again.
__global__ void __launch_bounds__(LIST_THREADS)
    list_rows(const float4 *cosines, uint32_t fours, uint32_t top, float error, Listing *listing,
              uint32_t *rows) {
    __shared__ uint32_t found[LONGEST_SHORTLIST], count, start;
    cosines += size_t{blockIdx.x} * fours;
    if (threadIdx.x == 0) count = 0;

    float4 peaks = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
#pragma unroll 4
    for (uint32_t i = threadIdx.x; i < fours; i += LIST_THREADS) {
        float4 four = cosines[i];
        peaks = {fmaxf(peaks.x, four.x), fmaxf(peaks.y, four.y), fmaxf(peaks.z, four.z),
                 fmaxf(peaks.w, four.w)};
    }
    float least = bound_of_peaks(peaks, top) - 2 * error;

    auto consider = [&](float cosine, uint32_t row) {
        if (!(cosine >= least)) return;
        uint32_t place = atomicAdd(&count, 1);
        if (place < LONGEST_SHORTLIST) found[place] = row;
    };
    if (fmaxf(fmaxf(peaks.x, peaks.y), fmaxf(peaks.z, peaks.w)) >= least)
        for (uint32_t i = threadIdx.x; i < fours; i += LIST_THREADS) {
            float4 four = cosines[i];
            consider(four.x, 4 * i);
            consider(four.y, 4 * i + 1);
            consider(four.z, 4 * i + 2);
            consider(four.w, 4 * i + 3);
        }
    __syncthreads();

    uint32_t kept = count <= LONGEST_SHORTLIST ? count : 0;
    if (threadIdx.x == 0) {
        start = atomicAdd(&listing->used, kept);
        listing->of_word[blockIdx.x] = {start, count};
    }
    __syncthreads();
    for (uint32_t i = threadIdx.x; i < kept; i += LIST_THREADS) rows[start + i] = found[i];
}

} // namespace

void make_units(Units units, held_vectors vectors) {
    round_units<<<blocks_for(units.rows * WARP), BLOCK_THREADS>>>(units, vectors);
    check_launch("round_units");
}

void multiply_block(Units units, size_t first_row, float *cosines) {
    auto squares = static_cast<unsigned>(units.rows / SQUARE_SIDE * SQUARES_DOWN);
    multiply_tiles<<<squares, PRODUCT_THREADS>>>(units, first_row, cosines);
    check_launch("multiply_tiles");
}

void list_block(Units units, const float *cosines, uint32_t top, Listing *listing, uint32_t *rows) {
    auto fours = static_cast<uint32_t>(units.rows / 4);
    list_rows<<<BLOCK_WORDS, LIST_THREADS>>>(reinterpret_cast<const float4 *>(cosines), fours, top,
                                             most_error(units.dimensions), listing, rows);
    check_launch("list_rows");
}
