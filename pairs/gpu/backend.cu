// The GPU back end. It turns each segment's windows into keys, sorts and sums them, and merges the
// result into a pile on the device. The pile is written as a run when it is full, and at the end.
#include "pairs/gpu/card.cuh"
#include "pairs/gpu/emitter.cuh"

#include <cstdio>
#include <exception>
#include <memory>

extern "C" {
#include "common/os/budget.h"
}

namespace {

// Enough for a sort to run at full speed, and few enough that the last one is soon over.
constexpr size_t MOST_KEYS = size_t{1} << 28;

class Gpu : public backend {
  public:
    explicit Gpu(const struct task &task)
        : backend{}, task_(task), layout_(*task.window, *task.header),
          passes_(plan_passes(*task.window, layout_)), pile_(layout_, scratch_),
          rows_(layout_, scratch_), emitter_(task, rows_, ferry_) {}

    [[nodiscard]] cudaError_t open_ferry() { return ferry_.open(task_.threads); }
    size_t least_bytes() const;
    [[nodiscard]] bool allocate(size_t bytes);
    void add(struct segment segment);
    void write_run();

  private:
    size_t reach() const { return static_cast<size_t>(task_.window->reach); }

    const struct task &task_;
    const Layout layout_;
    const std::vector<Pass> passes_;
    Scratch scratch_;
    Pile pile_;
    Rows rows_;
    Ferry ferry_;
    Emitter emitter_;
    DeviceArray<uint32_t> ids_; // the reach of ids before the segment, then the segment
    uint64_t ids_in_run_ = 0;
};

size_t Gpu::least_bytes() const { return Rows::device_bytes(layout_) + 2 * Pile::LEAST_BYTES; }

// Beyond the tables, the ids may have a thirty-second, and the pile the rest.
bool Gpu::allocate(size_t bytes) {
    if (bytes < least_bytes()) return false;
    bytes -= Rows::device_bytes(layout_);
    most_ids = min64(min64(task_.most_ids, bytes / 32 / sizeof(uint32_t)),
                     MOST_KEYS / static_cast<size_t>(passes_[0].count));
    if (!rows_.open()) return false;
    while (!ids_.allocate(reach() + most_ids))
        if ((most_ids /= 2) == 0) return false;
    least_ids = (most_ids + 1) / 2;
    return pile_.open(bytes - ids_.size() * sizeof(uint32_t));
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

void Gpu::write_run() {
    size_t length = pile_.collapse();
    if (!length) return;
    rows_.build(pile_, length);
    emitter_.write();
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
    *trouble = GPU_UNUSABLE;
    if (cudaError_t error = gpu->open_ferry()) {
        snprintf(note, NOTE_BYTES, "CUDA cannot set up transfers (%s); free some memory",
                 cudaGetErrorString(error));
        return nullptr;
    }
    if (!gpu->allocate(task.gpu_memory ? min64(task.gpu_memory, free_bytes) : free_bytes)) {
        char least[SIZE_TEXT];
        bool is_our_limit = task.gpu_memory && task.gpu_memory < gpu->least_bytes();
        snprintf(note, NOTE_BYTES, "this job needs at least %s of GPU memory; %s",
                 size_text(least, gpu->least_bytes()),
                 is_our_limit ? "raise --gpu-memory" : "free some of it");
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

struct memory_need gpu_memory_need(const struct window *window, uint32_t words) {
    return {Emitter::host_bytes(words, words * window->span), Ferry::LOAD_BYTES, 0};
}

backend *gpu_open(const struct task *task, char note[NOTE_BYTES], enum gpu_trouble *trouble) {
    return guarded([&] { return open_gpu(*task, note, trouble); });
}
