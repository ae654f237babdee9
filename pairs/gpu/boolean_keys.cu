#include "pairs/gpu/boolean_keys.cuh"

#include <cub/device/device_scan.cuh>

namespace {

// Unlike on the host, every token gets a presence, so some are empty. Windows are numbered modulo
// 2^16.
__device__ presence presence_at(const uint32_t *ids, int at, int starts, int places,
                                bool *is_start) {
    uint32_t id = ids[at];
    if (id == ID_BREAK) return {};
    int lowest = max(at - places + 1, 0), first = lowest, document = -1;
    for (int i = at - 1; i >= max(at - places + 1, -1) && document < 0; i--) {
        if (ids[i] == ID_BREAK) document = i + 1;
        if (ids[i] == ID_BREAK || ids[i] == id) first = max(first, i + 1);
    }
    int stop = at + 1;
    while (stop < min(at + places, starts + places - 1) && ids[stop] != ID_BREAK) stop++;

    // A short document has one window.
    int end = min(max(stop - places, document) + 1, starts);
    if (end <= max(lowest, document)) return {};
    *is_start = end == at + 1;
    return {id, static_cast<uint16_t>(id == ID_GAP ? end : min(first, end)),
            static_cast<uint16_t>(end)};
}

// The list starts with a break.
__global__ void find_presences(presence *list, u64 *windows, const uint32_t *ids, int starts,
                               int places) {
    auto at = static_cast<int>(thread_number());
    bool is_start = false;
    if (at == 0) list[0] = {};
    if (at < starts + places - 1) list[at + 1] = presence_at(ids, at, starts, places, &is_start);
    int in_block = __syncthreads_count(is_start);
    if (threadIdx.x == 0) atomicAdd(windows, static_cast<u64>(in_block));
}

__device__ unsigned windows_of(presence of) { return static_cast<uint16_t>(of.end - of.first); }

// Calls visit(id, overlap) for a presence and each earlier one that it overlaps.
template <class Visit> __device__ void each_overlap(const presence *own, Visit visit) {
    unsigned end = own->end, windows = windows_of(*own);
    for (const presence *at = own; at->id != ID_BREAK; at--) {
        unsigned behind = static_cast<uint16_t>(end - at->end);
        if (behind >= windows) return;
        if (windows_of(*at)) visit(at->id, min(windows - behind, windows_of(*at)));
    }
}

__global__ void count_overlaps(u64 *counts, const presence *list, size_t count) {
    size_t i = thread_number();
    u64 overlaps = 0;
    if (i < count) each_overlap(list + i, [&](uint32_t, unsigned) { overlaps++; });
    if (i <= count) counts[i] = overlaps;
}

// Gives the sink `wanted` of the segment's pairs, from `first` on.
__global__ void pair_presences(PairSink sink, size_t first, size_t wanted, const u64 *starts,
                               const presence *list, size_t count) {
    size_t i = thread_number();
    bool has_some = i < count && starts[i + 1] > first && starts[i] < first + wanted;
    sink.take([&](auto visit) {
        if (!has_some) return;
        size_t place = starts[i] - first; // wraps for pairs before `first`, which are then skipped
        uint32_t own = list[i].id;
        each_overlap(list + i, [&](uint32_t other, unsigned overlap) {
            if (place++ < wanted)
                visit(min(own, other) - ID_FIRST_WORD, max(own, other) - ID_FIRST_WORD, overlap,
                      overlap - 1);
        });
    });
}

} // namespace

BooleanKeys::BooleanKeys(const struct task &task, Scratch &scratch)
    : task_(task), scratch_(scratch) {
    pass_.tags_are_weights = true;
    pass_.tag_bits = static_cast<int>(bit_width(static_cast<uint64_t>(task.window->boolean - 1)));
    if (task.window->boolean == WHOLE_DOCUMENT) documents_ = presences_open(&task);
}

BooleanKeys::~BooleanKeys() {
    if (documents_.task) presences_close(&documents_);
}

bool BooleanKeys::open(size_t most_ids) {
    size_t room = presences_room(&task_, most_ids);
    return window_count_.allocate(1) && presences_.allocate(room) && key_starts_.allocate(room + 1);
}

size_t BooleanKeys::count_keys() {
    u64 *starts = key_starts_.data();
    count_overlaps<<<blocks_for(presence_count_ + 1), BLOCK_THREADS>>>(starts, presences_.data(),
                                                                       presence_count_);
    check_launch("count_overlaps");
    scratch_.run("ExclusiveSum", [&](void *space, size_t &bytes) {
        return cub::DeviceScan::ExclusiveSum(space, bytes, starts, starts,
                                             static_cast<int>(presence_count_ + 1));
    });
    return fetch(starts + presence_count_);
}

size_t BooleanKeys::take_windows(const uint32_t *device_ids, size_t count) {
    int places = task_.window->boolean;
    presence_count_ = count + static_cast<size_t>(places);
    CUDA(cudaMemsetAsync(window_count_.data(), 0, sizeof(u64)));
    find_presences<<<blocks_for(presence_count_), BLOCK_THREADS>>>(
        presences_.data(), window_count_.data(), device_ids, static_cast<int>(count), places);
    check_launch("find_presences");
    size_t keys = count_keys();
    windows_ += fetch(window_count_.data());
    return keys;
}

size_t BooleanKeys::take_documents(struct segment segment, const Staging &staging) {
    presences_find(&documents_, segment, nullptr);
    CUDA(cudaStreamSynchronize(nullptr)); // the last presences may still be in use
    presence_count_ = 0;
    for (size_t i = 0; i < documents_.slice_count; i++) {
        auto [first, end] = documents_.slices[i];
        staging.upload(presences_.data() + presence_count_, documents_.at + first,
                       (end - first) * sizeof(presence));
        presence_count_ += end - first;
    }
    windows_ += documents_.windows;
    return count_keys();
}

void BooleanKeys::find_pairs(const PairSink &sink, size_t first, size_t count) const {
    pair_presences<<<blocks_for(presence_count_), BLOCK_THREADS>>>(
        sink, first, count, key_starts_.data(), presences_.data(), presence_count_);
    check_launch("pair_presences");
}
