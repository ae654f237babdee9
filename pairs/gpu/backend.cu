// The GPU back end. It turns each segment's windows into keys, sorts and sums them, and merges the
// result into a pile on the device. The pile is written as a run when it is full, and at the end.
#include "pairs/gpu/card.cuh"
#include "pairs/gpu/ferry.cuh"
#include "pairs/gpu/rows.cuh"

#include <cstdio>
#include <exception>
#include <memory>

extern "C" {
#include "common/budget.h"
}

namespace {

// Enough for a sort to run at full speed, and few enough that the last one is soon over.
constexpr size_t MOST_KEYS = size_t{1} << 28;
constexpr size_t FETCHED_CELL_BYTES = sizeof(uint64_t) + sizeof(uint32_t);

class Gpu : public backend {
  public:
    explicit Gpu(const struct task &task)
        : backend{}, task_(task), layout_(*task.window, *task.header),
          passes_(plan_passes(*task.window, layout_)), pile_(layout_, scratch_),
          rows_(layout_, scratch_) {}
    ~Gpu() { sums_free(&sums_); }

    size_t least_bytes() const;
    [[nodiscard]] bool allocate(size_t bytes);
    void add(struct segment segment);
    void write_run();

  private:
    size_t reach() const { return static_cast<size_t>(task_.window->reach); }
    void fetch_sums(const struct sum_list &list, const u64 *from) const;
    void fetch_rows(unsigned thread, uint32_t row, uint32_t end_row, struct row_sink *sink) const;

    const struct task &task_;
    const Layout layout_;
    const std::vector<Pass> passes_;
    Scratch scratch_;
    Pile pile_;
    Rows rows_;
    Ferry ferry_;
    DeviceArray<uint32_t> ids_; // the reach of ids before the segment, then the segment
    uint64_t ids_in_run_ = 0;

    // Of the run being written.
    std::vector<uint32_t> starts_;
    struct sums sums_ = {};
};

// With twice what the ferry and the pile need, their shares in allocate() suffice.
size_t Gpu::least_bytes() const {
    return Rows::device_bytes(layout_) +
           2 * (task_.threads * Ferry::LEAST_BYTES + Pile::LEAST_SCRATCH +
                Pile::LEAST_CELLS * Pile::BYTES_A_CELL);
}

// Beyond the tables, the ferry and the ids get a thirty-second each, and the pile the rest.
bool Gpu::allocate(size_t bytes) {
    if (bytes < least_bytes()) return false;
    bytes -= Rows::device_bytes(layout_);
    size_t share = bytes / 32, loads = share / task_.threads / Ferry::LEAST_BYTES;
    size_t load_bytes = min64(max64(loads, 1) * Ferry::LEAST_BYTES, Ferry::MOST_BYTES);
    most_ids = min64(min64(task_.most_ids, share / sizeof(uint32_t)),
                     MOST_KEYS / static_cast<size_t>(passes_[0].count));
    least_ids = (most_ids + 1) / 2;
    bytes -= task_.threads * load_bytes + (reach() + most_ids) * sizeof(uint32_t);

    return rows_.open() && ferry_.open(task_.threads, load_bytes) &&
           ids_.allocate(reach() + most_ids) && pile_.open(bytes);
}

void Gpu::add(struct segment segment) {
    if (!layout_.rows) return;
    if (ids_in_run_ + segment.count > window_most_tokens(task_.window)) write_run();

    // The last segment is still being sorted, but its keys have been made.
    ferry_.upload(ids_.data(), segment.ids - reach(), (reach() + segment.count) * sizeof(uint32_t));
    for (const Pass &pass : passes_) {
        auto keys_an_id = static_cast<size_t>(pass.count);
        for (size_t done = 0, count; done < segment.count; done += count) {
            count = pile_.make_room((segment.count - done) * keys_an_id) / keys_an_id;
            if (!count) {
                write_run();
                continue;
            }
            make_keys(pile_.keys(), ids_.data() + reach() + done, count, layout_, pass);
            check(cudaStreamSynchronize(nullptr));
            pile_.add_keys(count * keys_an_id, pass);
        }
    }
    ids_in_run_ += segment.count;
}

void Gpu::fetch_sums(const struct sum_list &list, const u64 *from) const {
    const Ferry::Berth &berth = ferry_.berth(0);
    for (size_t at = 0, count; at < list.count; at += count) {
        count = min64(list.count - at, ferry_.load_bytes() / sizeof(u64));
        Ferry::download(berth, from + at, count * sizeof(u64));
        for (size_t i = 0; i < count; i++) list.at[at + i] = load64(berth.host + i * sizeof(u64));
    }
}

void Gpu::fetch_rows(unsigned thread, uint32_t row, uint32_t end_row, struct row_sink *sink) const {
    const Ferry::Berth &berth = ferry_.berth(thread);
    for (uint32_t first = starts_[row], count; first < starts_[end_row]; first += count) {
        count = static_cast<uint32_t>(
            min64(starts_[end_row] - first, ferry_.load_bytes() / FETCHED_CELL_BYTES));
        rows_.fetch(berth.device, first, count, row, end_row, berth.stream);
        Ferry::download(berth, berth.device, count * FETCHED_CELL_BYTES);

        const auto *values = reinterpret_cast<const uint64_t *>(berth.host);
        const auto *columns = reinterpret_cast<const uint32_t *>(values + count);
        for (size_t at = 0, end; at < count; at = end) {
            while (starts_[row + 1] <= first + at) row++;
            end = min64(starts_[row + 1] - first, count);
            row_sink_add(sink, row, columns + at, values + at, end - at);
        }
    }
}

void Gpu::write_run() {
    size_t length = pile_.collapse();
    if (!length) return;
    rows_.build(pile_, length);
    starts_.resize(size_t{layout_.rows} + 1);
    check(cudaMemcpy(starts_.data(), rows_.starts(), starts_.size() * sizeof(uint32_t),
                     cudaMemcpyDeviceToHost));
    sums_widen(&sums_, layout_.rows, layout_.columns);
    fetch_sums(sums_.rows, rows_.row_sums());
    fetch_sums(sums_.columns, rows_.column_sums());

    struct matrix run = {};
    run.header = task_.header;
    run.sums = &sums_;
    run.context = this;
    run.fill = [](void *gpu, unsigned thread, uint32_t first, uint32_t end, struct row_sink *sink) {
        static_cast<const Gpu *>(gpu)->fetch_rows(thread, first, end, sink);
    };
    run.threads = task_.threads;
    run.spare_bytes = min64(task_.spare_bytes, size_t{task_.threads} * 32 * MIB);
    if (starts_.back()) matrix_write(&run, task_.writer);
    pile_.clear();
    ids_in_run_ = 0;
}

// Thrust and the containers throw, and the caller is C.
template <class Action> auto guarded(Action action) {
    try {
        return action();
    } catch (const std::bad_alloc &) {
        fail(nullptr, "out of memory; lower -S or -j, or free some memory");
    } catch (const std::exception &error) {
        fail_gpu(error.what());
    }
}

backend *open_gpu(const struct task &task, char note[NOTE_BYTES], enum gpu_trouble *trouble) {
    size_t free_bytes;
    if (!start_card(&free_bytes, note, trouble)) return nullptr;

    auto gpu = std::make_unique<Gpu>(task);
    if (!gpu->allocate(task.gpu_memory ? min64(task.gpu_memory, free_bytes) : free_bytes)) {
        char least[SIZE_TEXT];
        bool is_our_limit = task.gpu_memory && task.gpu_memory < gpu->least_bytes();
        snprintf(note, NOTE_BYTES, "this job needs at least %s of GPU memory; %s",
                 size_text(least, gpu->least_bytes()),
                 is_our_limit ? "raise --gpu-memory" : "free some of it");
        *trouble = GPU_UNUSABLE;
        return nullptr;
    }
    gpu->count = [](backend *self, struct segment segment) {
        guarded([&] { static_cast<Gpu *>(self)->add(segment); });
    };
    gpu->flush = [](backend *self) { guarded([&] { static_cast<Gpu *>(self)->write_run(); }); };
    gpu->close = [](backend *self) { delete static_cast<Gpu *>(self); };
    return gpu.release();
}

} // namespace

struct footprint gpu_footprint(const struct window *window, uint32_t words) {
    return {sums_bytes(words, words * window->span) + (size_t{words} + 1) * sizeof(uint32_t),
            Ferry::MOST_BYTES, 0};
}

backend *gpu_open(const struct task *task, char note[NOTE_BYTES], enum gpu_trouble *trouble) {
    return guarded([&] { return open_gpu(*task, note, trouble); });
}
