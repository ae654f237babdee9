// The GPU back end. It turns each segment's windows into keys, sorts and sums them, and merges the
// result into a stack of runs on the device. The stack is written as a run when it is full, and at
// the end.
#include "pairs/gpu/run_writer.cuh"

#include <memory>

namespace {

constexpr unsigned MOST_UPLOADERS = 4; // which leaves the cores to the stage before

// Enough for a sort to run at full speed, and few enough that the last one is soon over.
constexpr size_t MOST_KEYS = size_t{1} << 28;

class Gpu : public backend {
  public:
    explicit Gpu(const struct task &task)
        : backend{}, task_(task), layout_(*task.window, *task.header),
          passes_(plan_passes(*task.window, layout_)), stack_(layout_, scratch_),
          rows_(layout_, scratch_), writer_(task, rows_, staging_) {}

    [[nodiscard]] bool open(struct card *card);
    void add(struct segment segment);
    void write_run();

  private:
    size_t reach() const { return static_cast<size_t>(task_.window->reach); }

    const struct task &task_;
    const KeyLayout layout_;
    const std::vector<Pass> passes_;
    Scratch scratch_;
    RunStack stack_;
    Rows rows_;
    Staging staging_;
    RunWriter writer_;
    DeviceArray<uint32_t> ids_; // the reach of ids before the segment, then the segment
    uint64_t ids_in_run_ = 0;
};

// Beyond the tables, the ids may have a thirty-second, and the stack the rest.
bool Gpu::open(struct card *card) {
    card->least_bytes = Rows::device_bytes(layout_) + 2 * RunStack::LEAST_BYTES;
    if (card->bytes < card->least_bytes || !staging_.open(task_.threads, card)) return false;
    size_t bytes = card->bytes - Rows::device_bytes(layout_);
    most_ids = min64(min64(task_.most_ids, bytes / 32 / sizeof(uint32_t)),
                     MOST_KEYS / static_cast<size_t>(passes_[0].count));
    if (!rows_.open()) return false;
    while (!ids_.allocate(reach() + most_ids))
        if ((most_ids /= 2) == 0) return false;
    least_ids = (most_ids + 1) / 2;
    return stack_.open(bytes - ids_.size() * sizeof(uint32_t));
}

void Gpu::add(struct segment segment) {
    if (!layout_.rows) return;
    if (ids_in_run_ + segment.count > window_most_tokens(task_.window)) write_run();

    // The last segment is still being sorted, but its keys have been made.
    staging_.upload(ids_.data(), segment.ids - reach(),
                    (reach() + segment.count) * sizeof(uint32_t), MOST_UPLOADERS);
    for (const Pass &pass : passes_) {
        auto keys_an_id = static_cast<size_t>(pass.count);
        for (size_t done = 0, count; done < segment.count; done += count) {
            count = stack_.make_room((segment.count - done) * keys_an_id) / keys_an_id;
            if (!count) {
                write_run();
                continue;
            }
            make_keys(stack_.keys(), ids_.data() + reach() + done, count, layout_, pass);
            CUDA(cudaStreamSynchronize(nullptr));
            stack_.add_keys(count * keys_an_id, pass);
        }
    }
    ids_in_run_ += segment.count;
}

void Gpu::write_run() {
    size_t length = stack_.merge_all();
    if (!length) return;
    rows_.build(stack_, length);
    writer_.write();
    stack_.clear();
    ids_in_run_ = 0;
}

} // namespace

void *gpu_open(const void *task, struct card *card) {
    return without_exceptions([&]() -> backend * {
        auto gpu = std::make_unique<Gpu>(*static_cast<const struct task *>(task));
        if (!gpu->open(card)) return nullptr;
        gpu->count = [](backend *self, struct segment segment) {
            without_exceptions([&] { static_cast<Gpu *>(self)->add(segment); });
        };
        gpu->flush = [](backend *self) {
            without_exceptions([&] { static_cast<Gpu *>(self)->write_run(); });
        };
        gpu->close = [](backend *self) { delete static_cast<Gpu *>(self); };
        return gpu.release();
    });
}
