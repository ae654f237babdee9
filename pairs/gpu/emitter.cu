#include "pairs/gpu/emitter.cuh"

#include <algorithm>

extern "C" {
#include "common/matrix/row_groups.h"
}

static_assert(FrameOrders::MOST * sizeof(PackedFrame) <= Ferry::LOAD_BYTES);

template <class Number> static struct packed_list list_of(const PackedList<Number> &list) {
    return {list.widths, list.words, list.word_count * sizeof(uint32_t)};
}

size_t Emitter::host_bytes(uint32_t rows, uint32_t columns) {
    return sums_bytes(rows, columns) + (size_t{rows} + 1) * sizeof(uint32_t);
}

void Emitter::fetch_sums(const struct sum_list &list, const u64 *from) const {
    char *load = ferry_.berth(0).load;
    for (size_t at = 0, count; at < list.count; at += count) {
        count = min64(list.count - at, Ferry::LOAD_BYTES / sizeof(u64));
        check(cudaMemcpy(load, from + at, count * sizeof(u64), cudaMemcpyDeviceToHost));
        for (size_t i = 0; i < count; i++) list.at[at + i] = load64(load + i * sizeof(u64));
    }
}

uint32_t Emitter::row_at(uint32_t cell) const {
    auto after = std::upper_bound(starts_.begin(), starts_.end(), cell);
    return static_cast<uint32_t>(after - starts_.begin() - 1);
}

void Emitter::ship(FrameOrders &orders, unsigned thread, struct row_sink *sink) const {
    const Ferry::Berth &berth = ferry_.berth(thread);
    auto *frames = reinterpret_cast<PackedFrame *>(berth.load);
    pack_frames(frames, orders, rows_.view(), berth.stream);
    for (int i = 0; i < orders.count; i++) {
        const FrameOrders::Order &order = orders.order[i];
        for (uint32_t row = order.first_row; row < order.end_row; row++) {
            uint32_t count = std::min(starts_[row + 1], order.first + order.count) -
                             std::max(starts_[row], order.first);
            if (count) row_sink_claim(sink, row, count);
        }
        struct packed_cells packed = {frames[i].first_column, frames[i].last_column,
                                      list_of(frames[i].column_gaps), list_of(frames[i].values)};
        row_sink_end_frame(sink, &packed);
    }
    orders.count = 0;
}

void Emitter::fill(unsigned thread, uint32_t first_row, uint32_t end_row,
                   struct row_sink *sink) const {
    struct row_groups groups = row_groups_of(task_.header, &sums_);
    FrameOrders orders = {};
    for (uint32_t group = first_row; group < end_row;) {
        uint32_t first = starts_[group];
        group = row_group_end(&groups, group);
        for (uint32_t count; first < starts_[group]; first += count) {
            count = std::min<uint32_t>(starts_[group] - first, FRAME_ITEMS);
            orders.order[orders.count++] = {first, count, row_at(first),
                                            row_at(first + count - 1) + 1};
            if (orders.count == FrameOrders::MOST) ship(orders, thread, sink);
        }
    }
    if (orders.count) ship(orders, thread, sink);
}

void Emitter::write() {
    const Layout &layout = rows_.view().layout;
    starts_.resize(size_t{layout.rows} + 1);
    check(cudaMemcpy(starts_.data(), rows_.view().start, starts_.size() * sizeof(uint32_t),
                     cudaMemcpyDeviceToHost));
    if (!starts_.back()) return;
    sums_widen(&sums_, layout.rows, layout.columns);
    fetch_sums(sums_.rows, rows_.row_sums());
    fetch_sums(sums_.columns, rows_.column_sums());

    struct count_source run = {};
    run.header = task_.header;
    run.sums = &sums_;
    run.context = this;
    run.fill = [](void *self, unsigned thread, uint32_t first, uint32_t end,
                  struct row_sink *sink) {
        static_cast<const Emitter *>(self)->fill(thread, first, end, sink);
    };
    run.threads = ferry_.berths();
    run.spare_bytes = min64(task_.spare_bytes, size_t{run.threads} * 32 * MIB); // a short queue
    counts_write(&run, task_.writer);
}
