// A warp keeps one moving vector in its registers, and goes through that vector's row. Each lane
// prepares one of the next 32 cells, and the still vectors are loaded a few cells ahead.
#include "tools/train/gpu/steps.cuh"

#include <algorithm>

namespace {

// A thread block takes the word and the context that have the same id. It holds its resources until
// both are done, and their rows are often equally long.
constexpr unsigned BLOCK_WARPS = 2;

// A row this long may outlast the others, which then cannot hide its latency, so it prefetches.
constexpr uint64_t LONG_ROW = 2048;

// A lane's part of a vector.
template <unsigned QUADS> struct Part {
    float4 quads[QUADS];

    __device__ void load(const float4 *vector, unsigned count, unsigned lane) {
        for (unsigned i = 0; i < QUADS; i++)
            quads[i] = i * WARP + lane < count ? __ldg(&vector[i * WARP + lane]) : float4{};
    }

    __device__ void store(float4 *vector, unsigned count, unsigned lane) const {
        for (unsigned i = 0; i < QUADS; i++)
            if (i * WARP + lane < count) vector[i * WARP + lane] = quads[i];
    }

    __device__ void add(float multiple, const Part &other) {
        for (unsigned i = 0; i < QUADS; i++) add_scaled(quads[i], multiple, other.quads[i]);
    }

    // The dot product of the whole vectors.
    __device__ float product(const Part &other) const {
        float4 sum{};
        for (unsigned i = 0; i < QUADS; i++) {
            sum.x += quads[i].x * other.quads[i].x;
            sum.y += quads[i].y * other.quads[i].y;
            sum.z += quads[i].z * other.quads[i].z;
            sum.w += quads[i].w * other.quads[i].w;
        }
        return warp_sum((sum.x + sum.y) + (sum.z + sum.w));
    }
};

__device__ target target_from_lane(target mine, unsigned lane) {
    return {__shfl_sync(WHOLE_WARP, mine.value, lane), __shfl_sync(WHOLE_WARP, mine.weight, lane),
            __shfl_sync(WHOLE_WARP, mine.mean_square, lane)};
}

__device__ void prefetch(const float4 *vector, unsigned quads) {
    constexpr unsigned LINE_QUADS = 8;
    for (unsigned i = 0; i < quads; i += LINE_QUADS)
        asm volatile("prefetch.global.L2 [%0];" ::"l"(vector + i));
}

template <unsigned QUADS, unsigned AHEAD>
__global__
__launch_bounds__(BLOCK_WARPS *WARP) void step_rows(const __grid_constant__ Steps steps) {
    unsigned side = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    size_t row = blockIdx.x;
    const csr &round = steps.round[side];
    if (row >= round.rows) return;
    uint64_t first = round.starts[row], end = round.starts[row + 1];
    auto cell_at = [&](uint64_t i) { return i < end ? round.cells[i] : csr_cell{}; };
    auto quads = static_cast<unsigned>(steps.present.stride / 4);
    const auto *still_vectors = reinterpret_cast<const float4 *>(steps.present.vectors[1 - side]);
    const scalars *still_scalars = steps.present.scalars[1 - side];

    Part<QUADS> moving, still[AHEAD];
    moving.load(reinterpret_cast<const float4 *>(steps.present.vectors[side]) + row * quads, quads,
                lane);
    scalars own = steps.present.scalars[side][row];
    float costs = 0;
    csr_cell next = cell_at(first + lane), later = cell_at(first + WARP + lane);
    scalars next_scalars = still_scalars[next.column];
    for (uint64_t at = first; at < end; at += WARP) {
        auto count = static_cast<unsigned>(end - at < WARP ? end - at : WARP);
        uint32_t column = next.column;
        auto load = [&](Part<QUADS> &to, unsigned cell) {
            if (cell < count)
                to.load(still_vectors + size_t{__shfl_sync(WHOLE_WARP, column, cell)} * quads,
                        quads, lane);
        };
#pragma unroll
        for (unsigned i = 0; i < AHEAD; i++) load(still[i], i);
        target mine = target_of(steps.rule, next.value, next_scalars);
        next = later;
        later = cell_at(at + 2 * WARP + lane);
        next_scalars = still_scalars[next.column];
        if (end - first >= LONG_ROW) prefetch(still_vectors + size_t{next.column} * quads, quads);

        for (unsigned cell = 0; cell < count; cell += AHEAD)
#pragma unroll
            for (unsigned i = 0; i < AHEAD; i++) {
                if (cell + i >= count) break;
                target target = target_from_lane(mine, cell + i);
                moving.add(take_step(steps.rule, target, moving.product(still[i]), &own, &costs),
                           still[i]);
                load(still[i], cell + i + AHEAD);
            }
    }
    own.mean_square = moving.product(moving) / static_cast<float>(steps.present.dimensions);
    moving.store(reinterpret_cast<float4 *>(steps.next.vectors[side]) + row * quads, quads, lane);
    if (lane) return;
    steps.next.scalars[side][row] = own;
    if (side == WORDS) steps.costs[row] += costs;
}

} // namespace

void launch_steps(const Steps &steps) {
    static_assert(MOST_DIMENSIONS <= 16 * WARP * 4);
    size_t quads = divide_up(steps.present.stride / 4, WARP);
    auto kernel = quads <= 1   ? step_rows<1, 8>
                  : quads <= 2 ? step_rows<2, 4>
                  : quads <= 3 ? step_rows<3, 4>
                  : quads <= 4 ? step_rows<4, 4>
                  : quads <= 8 ? step_rows<8, 2>
                               : step_rows<16, 1>;
    kernel<<<std::max(steps.round[WORDS].rows, steps.round[CONTEXTS].rows), BLOCK_WARPS * WARP>>>(
        steps);
    check_launch("step_rows");
}
