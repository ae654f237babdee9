#include "pairs/gpu/run_writer.cuh"

#include <algorithm>

extern "C" {
#include "common/matrix/frame_boundaries.h"
}

static_assert(FrameRanges::MOST * sizeof(PackedFrame) <= STAGING_BYTES);

template <class Number> static struct packed_list list_of(const PackedList<Number> &list) {
    return {list.widths, list.words, list.word_count * sizeof(uint32_t)};
}

void RunWriter::fetch_sums(const struct sum_list &list, const u64 *from) const {
    char *pinned = staging_.buffer(0).pinned;
    for (size_t at = 0, count; at < list.count; at += count) {
        count = min64(list.count - at, STAGING_BYTES / sizeof(u64));
        CUDA(cudaMemcpy(pinned, from + at, count * sizeof(u64), cudaMemcpyDeviceToHost));
        for (size_t i = 0; i < count; i++) list.at[at + i] = load64(pinned + i * sizeof(u64));
    }
}

uint32_t RunWriter::row_at(uint32_t cell) const {
    auto after = std::upper_bound(starts_.begin(), starts_.end(), cell);
    return static_cast<uint32_t>(after - starts_.begin() - 1);
}

void RunWriter::pack_and_deliver(FrameRanges &ranges, unsigned thread,
                                 struct row_sink *sink) const {
    const Staging::Buffer &buffer = staging_.buffer(thread);
    auto *frames = reinterpret_cast<PackedFrame *>(buffer.pinned);
    pack_frames(frames, ranges, rows_.view(), buffer.stream);
    for (int i = 0; i < ranges.count; i++) {
        const FrameRanges::Range &range = ranges.range[i];
        for (uint32_t row = range.first_row; row < range.end_row; row++) {
            uint32_t count = std::min(starts_[row + 1], range.first + range.count) -
                             std::max(starts_[row], range.first);
            if (count) row_sink_claim(sink, row, count);
        }
        struct packed_cells packed = {frames[i].first_column, frames[i].last_column,
                                      list_of(frames[i].column_gaps), list_of(frames[i].values)};
        row_sink_end_frame(sink, &packed);
    }
    ranges.count = 0;
}

void RunWriter::fill(unsigned thread, uint32_t first_row, uint32_t end_row,
                     struct row_sink *sink) const {
    struct row_groups groups = row_groups_of(task_.header, &sums_);
    FrameRanges ranges = {};
    for (uint32_t group = first_row; group < end_row;) {
        uint32_t first = starts_[group];
        group = row_group_end(&groups, group);
        for (uint32_t count; first < starts_[group]; first += count) {
            count = std::min<uint32_t>(starts_[group] - first, FRAME_ITEMS);
            ranges.range[ranges.count++] = {first, count, row_at(first),
                                            row_at(first + count - 1) + 1};
            if (ranges.count == FrameRanges::MOST) pack_and_deliver(ranges, thread, sink);
        }
    }
    if (ranges.count) pack_and_deliver(ranges, thread, sink);
}

void RunWriter::write(uint64_t windows) {
    const KeyLayout &layout = rows_.view().layout;
    starts_.resize(size_t{layout.rows} + 1);
    CUDA(cudaMemcpy(starts_.data(), rows_.view().start, starts_.size() * sizeof(uint32_t),
                    cudaMemcpyDeviceToHost));
    if (!starts_.back() && !windows) return;
    sums_widen(&sums_, layout.rows, layout.columns);
    fetch_sums(sums_.rows, rows_.row_sums());
    fetch_sums(sums_.columns, rows_.column_sums());
    sum_list_widen(&sums_.diagonal, layout.is_boolean ? layout.rows : 0);
    fetch_sums(sums_.diagonal, rows_.diagonal());
    sums_.windows = windows;

    struct count_source run = {};
    run.header = task_.header;
    run.sums = &sums_;
    run.context = this;
    run.fill = [](void *self, unsigned thread, uint32_t first, uint32_t end,
                  struct row_sink *sink) {
        static_cast<const RunWriter *>(self)->fill(thread, first, end, sink);
    };
    run.threads = staging_.buffers();
    run.spare_bytes = min64(task_.spare_bytes, size_t{run.threads} * 32 * MIB); // a short queue
    counts_write(&run, task_.writer);
}
