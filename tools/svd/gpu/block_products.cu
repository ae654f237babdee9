#include "tools/svd/gpu/block_products.cuh"

extern "C" {
#include "common/base/random.h"
}

namespace {

constexpr unsigned QUADS = BLOCK / 4; // float4s in a row of a block
constexpr unsigned SQUARE = BLOCK * BLOCK, WARPS = BLOCK_THREADS / WARP;
constexpr unsigned MOST_SLABS = 256;

// A thread computes this many rows of a result, one float4 wide.
constexpr unsigned THREAD_ROWS = 8, TILE_ROWS = BLOCK_THREADS / QUADS * THREAD_ROWS;

// A thread block takes one block of vectors and one slab of rows. Each warp sums all BLOCK by BLOCK
// products over its share of the rows.
__global__ void project_slabs(Blocks vectors, const float4 *__restrict__ block, float *slab_sums) {
    __shared__ float4 warp_sums[WARPS][BLOCK][QUADS];
    unsigned warp = threadIdx.x / WARP, quad = threadIdx.x % QUADS,
             group = threadIdx.x % WARP / QUADS;
    const auto *basis =
        reinterpret_cast<const float4 *>(vectors.values + blockIdx.x * vectors.length * BLOCK);
    size_t end = vectors.length * (blockIdx.y + 1) / gridDim.y;

    float4 sums[THREAD_ROWS] = {};
#pragma unroll 4
    for (size_t row = vectors.length * blockIdx.y / gridDim.y + warp; row < end; row += WARPS) {
        float4 low = __ldg(&basis[row * QUADS + 2 * group]),
               high = __ldg(&basis[row * QUADS + 2 * group + 1]);
        float4 theirs = block[row * QUADS + quad];
        float ours[THREAD_ROWS] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
        for (unsigned i = 0; i < THREAD_ROWS; i++) add_scaled(sums[i], ours[i], theirs);
    }
    for (unsigned i = 0; i < THREAD_ROWS; i++)
        warp_sums[warp][group * THREAD_ROWS + i][quad] = sums[i];
    __syncthreads();

    float4 sum{};
    for (unsigned i = 0; i < WARPS; i++)
        add_scaled(sum, 1, warp_sums[i][threadIdx.x / QUADS][quad]);
    reinterpret_cast<float4 *>(slab_sums +
                               (blockIdx.y * gridDim.x + blockIdx.x) * SQUARE)[threadIdx.x] = sum;
}

__global__ void add_slabs(const float *slab_sums, unsigned slabs, size_t count, double *products) {
    double sum = 0;
#pragma unroll 8
    for (unsigned slab = 0; slab < slabs; slab++) sum += slab_sums[slab * count + thread_number()];
    products[thread_number()] = sum;
}

// Computes the first `rows` rows of `vectors` times `weights`, and writes it to `result` or
// subtracts it. A thread block takes one tile of rows in one block of the result. A tile is read
// whole before it is written, so a lone block may replace itself.
template <bool SUBTRACTS>
__global__ void combine(Blocks vectors, size_t rows, const float4 *__restrict__ weights,
                        Blocks result) {
    __shared__ float4 tile[TILE_ROWS][QUADS + 1], square[BLOCK][QUADS];
    constexpr unsigned STEP = BLOCK_THREADS / QUADS;
    size_t blocks = result.count / BLOCK, block = blockIdx.x % blocks,
           first = blockIdx.x / blocks * TILE_ROWS;
    unsigned line = threadIdx.x / QUADS, quad = threadIdx.x % QUADS;

    float4 sums[THREAD_ROWS] = {};
    for (size_t vector = 0; vector < vectors.count; vector += BLOCK) {
        const auto *from =
            reinterpret_cast<const float4 *>(vectors.values + vector * vectors.length) +
            first * QUADS;
#pragma unroll
        for (unsigned row = line; row < TILE_ROWS; row += STEP)
            tile[row][quad] = first + row < rows ? from[row * QUADS + quad] : float4{};
        square[line][quad] = weights[((vector + line) * blocks + block) * QUADS + quad];
        __syncthreads();
        for (unsigned k = 0; k < QUADS; k++)
            for (unsigned i = 0; i < THREAD_ROWS; i++) {
                float4 ours = tile[line + i * STEP][k];
                add_scaled(sums[i], ours.x, square[4 * k][quad]);
                add_scaled(sums[i], ours.y, square[4 * k + 1][quad]);
                add_scaled(sums[i], ours.z, square[4 * k + 2][quad]);
                add_scaled(sums[i], ours.w, square[4 * k + 3][quad]);
            }
        __syncthreads();
    }

    auto *to = reinterpret_cast<float4 *>(result.values + block * BLOCK * result.length);
    for (unsigned i = 0; i < THREAD_ROWS; i++) {
        size_t row = first + line + i * STEP;
        if (row >= rows) continue;
        float4 value = SUBTRACTS ? to[row * QUADS + quad] : float4{};
        add_scaled(value, SUBTRACTS ? -1 : 1, sums[i]);
        to[row * QUADS + quad] = value;
    }
}

template <bool SUBTRACTS>
void launch_combine(Blocks vectors, size_t rows, const float *weights, Blocks result) {
    auto grid = static_cast<unsigned>(divide_up(rows, TILE_ROWS) * (result.count / BLOCK));
    combine<SUBTRACTS>
        <<<grid, BLOCK_THREADS>>>(vectors, rows, reinterpret_cast<const float4 *>(weights), result);
    check_launch("combine");
}

__global__ void randomise(Blocks block, uint32_t which, uint64_t seed, float scale) {
    size_t i = thread_number();
    if (i < block.length * BLOCK && which >> i % BLOCK & 1)
        block.values[i] = scale * random_centred(seed, i);
}

} // namespace

size_t block_scratch_floats(size_t capacity) { return MOST_SLABS * capacity * BLOCK; }

void project_block(Blocks vectors, const float *block, double *products, float *scratch) {
    auto slabs = static_cast<unsigned>(min64(divide_up(vectors.length, TILE_ROWS), MOST_SLABS));
    dim3 grid(static_cast<unsigned>(vectors.count / BLOCK), slabs);
    project_slabs<<<grid, BLOCK_THREADS>>>(vectors, reinterpret_cast<const float4 *>(block),
                                           scratch);
    check_launch("project_slabs");
    add_slabs<<<blocks_for(vectors.count * BLOCK), BLOCK_THREADS>>>(
        scratch, slabs, vectors.count * BLOCK, products);
    check_launch("add_slabs");
}

void subtract_from_block(Blocks vectors, float *block, const float *weights) {
    launch_combine<true>(vectors, vectors.length, weights, {block, vectors.length, BLOCK});
}

void rotate_blocks(Blocks vectors, size_t kept, const float *weights,
                   const DeviceArray<float> &scratch) {
    if (vectors.count == BLOCK)
        return launch_combine<false>(vectors, vectors.length, weights, vectors);
    constexpr size_t ROW_BYTES = BLOCK * sizeof(float);
    for (size_t first = 0, rows; first < vectors.length; first += rows) {
        rows = min64(scratch.size() / kept, vectors.length - first);
        Blocks part{vectors.values + first * BLOCK, vectors.length, vectors.count};
        launch_combine<false>(part, rows, weights, {scratch.data(), rows, kept});
        for (size_t vector = 0; vector < kept; vector += BLOCK)
            CUDA(cudaMemcpyAsync(part.values + vector * part.length, scratch.data() + vector * rows,
                                 rows * ROW_BYTES, cudaMemcpyDeviceToDevice));
    }
}

void randomise_block(Blocks block, uint32_t which, uint64_t seed) {
    randomise<<<blocks_for(block.length * BLOCK), BLOCK_THREADS>>>(block, which, seed,
                                                                   random_scale(block.length));
    check_launch("randomise");
}
