#include "pairs/gpu/run_writer.cuh"

#include <algorithm>

extern "C" {
#include "common/matrix/frame_boundaries.h"
}

static_assert(FrameRanges::MOST * sizeof(PackedFrame) <= STAGING_BYTES);

void RunWriter::fetch_sums(const struct sum_list &list, const u64 *from) const {
    char *pinned = staging_.buffer(0).pinned;
    for (size_t at = 0, count; at < list.count; at += count) {
        count = min64(list.count - at, STAGING_BYTES / sizeof(u64));
        CUDA(cudaMemcpy(pinned, from + at, count * sizeof(u64), cudaMemcpyDeviceToHost));
        for (size_t i = 0; i < count; i++) list.at[at + i] = load64(pinned + i * sizeof(u64));
    }
}

uint32_t RunWriter::row_at(uint32_t cell) const {
    auto after = std::upper_bound(run_->starts.begin(), run_->starts.end(), cell);
    return static_cast<uint32_t>(after - run_->starts.begin() - 1);
}

void RunWriter::pack_and_deliver(FrameRanges &ranges, unsigned thread,
                                 struct row_sink *sink) const {
    const Staging::Buffer &buffer = staging_.buffer(thread);
    auto *frames = reinterpret_cast<PackedFrame *>(buffer.pinned);
    pack_frames(frames, ranges, rows_.view(), buffer.stream);
    for (int i = 0; i < ranges.count; i++) {
        const FrameRanges::Range &range = ranges.range[i];
        for (uint32_t row = range.first_row; row < range.end_row; row++) {
            uint32_t count = std::min(run_->starts[row + 1], range.first + range.count) -
                             std::max(run_->starts[row], range.first);
            if (count) row_sink_claim(sink, row, count);
        }
        struct packed_cells packed = join_chunks(frames[i], range.count);
        row_sink_end_frame(sink, &packed);
    }
    ranges.count = 0;
}

void RunWriter::fill(unsigned thread, uint32_t first_row, uint32_t end_row,
                     struct row_sink *sink) const {
    struct row_groups groups = row_groups_of(task_.header, &run_->sums);
    FrameRanges ranges = {};
    for (uint32_t group = first_row; group < end_row;) {
        uint32_t first = run_->starts[group];
        group = row_group_end(&groups, group);
        for (uint32_t count; first < run_->starts[group]; first += count) {
            count = std::min<uint32_t>(run_->starts[group] - first, FRAME_ITEMS);
            ranges.range[ranges.count++] = {first, count, row_at(first),
                                            row_at(first + count - 1) + 1};
            if (ranges.count == FrameRanges::MOST) pack_and_deliver(ranges, thread, sink);
        }
    }
    if (ranges.count) pack_and_deliver(ranges, thread, sink);
}

void RunWriter::write(uint64_t windows, TokenCounts &tokens) {
    const KeyLayout &layout = rows_.view().layout;
    RunSender::Outline &run = sender_.finish();
    run.starts.resize(size_t{layout.rows} + 1);
    CUDA(cudaMemcpy(run.starts.data(), rows_.view().start, run.starts.size() * sizeof(uint32_t),
                    cudaMemcpyDeviceToHost));
    run_totals_open(&task_, &run.sums, &run.frequencies);
    tokens.collect(&run.frequencies, &run.sums, staging_);
    fetch_sums(run.sums.rows, rows_.row_sums());
    fetch_sums(run.sums.columns, rows_.column_sums());
    fetch_sums(run.sums.diagonal, rows_.diagonal());
    run.sums.windows = windows;
    run_ = &run;
    sender_.send([this](auto... arguments) { fill(arguments...); }, staging_.buffers());
}
