#include "pairs/gpu/token_counts.cuh"

#include <algorithm>

namespace {

enum { TOKENS, ROW_LOSS, COLUMN_LOSSES }; // places in a record
constexpr size_t COPIED_NUMBERS = 256;

// How many tokens of the same document lie in direction `step`, up to `reach`.
__device__ int neighbours(const uint32_t *token, int step, int reach) {
    int count = 0;
    while (count < reach && token[step * (count + 1)] != ID_BREAK) count++;
    return count;
}

__global__ void count_tokens(TokenTable table, const uint32_t *ids, size_t count,
                             const __grid_constant__ struct window window) {
    size_t i = thread_number();
    if (i >= count || ids[i] == ID_BREAK) return;
    u64 *record = table.record_of(ids[i]);
    atomicAdd(record + TOKENS, u64{1});
    if (window.boolean) return;

    // A token that has no context at an offset is also no word's context at the opposite offset.
    u64 row_loss = 0;
    for (int step = -1; step <= 1; step += 2)
        for (int d = neighbours(ids + i, step, window.reach) + 1; d <= window.reach; d++) {
            int offset = step * d;
            row_loss += window_weight(&window, offset);
            u64 as_context = window.symmetric ? 0 : window_weight(&window, -offset);
            if (as_context)
                atomicAdd(record + COLUMN_LOSSES + window_place(&window, -offset), as_context);
        }
    if (row_loss) atomicAdd(record + ROW_LOSS, row_loss);
}

} // namespace

TokenTable::TokenTable(const struct window &window, uint32_t words)
    : stride(window.boolean ? 1 : size_t{COLUMN_LOSSES} + (window.symmetric ? 0 : window.span)) {
    size_t ids = size_t{words} + ID_FIRST_WORD;
    copied_ids = static_cast<uint32_t>(min64(ids, divide_up(COPIED_NUMBERS, stride)));
    records = size_t{COPIES - 1} * copied_ids + ids;
}

bool TokenCounts::open() {
    if (!numbers_.allocate(table_.records * table_.stride)) return false;
    table_.numbers = numbers_.data();
    CUDA(cudaMemsetAsync(table_.numbers, 0, device_bytes()));
    return true;
}

void TokenCounts::add(struct segment segment, const uint32_t *device_ids) {
    is_empty_ = is_empty_ && std::all_of(segment.ids, segment.ids + segment.count,
                                         [](uint32_t id) { return id == ID_BREAK; });
    count_tokens<<<blocks_for(segment.count), BLOCK_THREADS>>>(table_, device_ids, segment.count,
                                                               window_);
    check_launch("count_tokens");
}

void TokenCounts::take_record(size_t id, const u64 *record, struct frequencies *frequencies,
                              struct sums *sums) const {
    u64 tokens = record[TOKENS];
    u64 row_sum = window_.boolean ? 0 : tokens * window_.total - record[ROW_LOSS];
    frequencies->tokens += tokens;
    sums->full_total += row_sum;
    if (id < ID_FIRST_WORD) return;

    size_t word = id - ID_FIRST_WORD;
    frequencies->rows.at[word] += tokens;
    if (window_.boolean) return;
    sums->full_rows.at[word] += row_sum;
    uint128 *columns = sums->full_columns.at + word * window_.span;
    const u64 *losses = record + COLUMN_LOSSES;
    if (!window_.positional) {
        *columns += window_.symmetric ? row_sum : tokens * window_.total - *losses;
        return;
    }
    for (int offset = -window_.left; offset <= window_.right; offset++)
        if (offset) *columns++ += tokens * window_weight(&window_, offset) - *losses++;
}

void TokenCounts::collect(struct frequencies *frequencies, struct sums *sums,
                          const Staging &staging) {
    frequencies->tokens = sums->full_total = 0;
    for (struct sum_list *list : {&frequencies->rows, &sums->full_rows, &sums->full_columns})
        sum_list_clear(list);

    auto *pinned = reinterpret_cast<u64 *>(staging.buffer(0).pinned);
    size_t record_bytes = table_.stride * sizeof(u64);
    for (size_t first = 0, count; first < table_.records; first += count) {
        count = min64(table_.records - first, STAGING_BYTES / record_bytes);
        CUDA(cudaMemcpy(pinned, table_.numbers + first * table_.stride, count * record_bytes,
                        cudaMemcpyDeviceToHost));
        for (size_t i = 0; i < count; i++) {
            const u64 *record = pinned + i * table_.stride;
            if (record[TOKENS]) take_record(table_.id_of(first + i), record, frequencies, sums);
        }
    }
    CUDA(cudaMemsetAsync(table_.numbers, 0, device_bytes()));
    is_empty_ = true;
}
