// The GPU back end. It turns each segment's windows into keys, sorts and sums them, and merges the
// result into a stack of runs on the device. The stack is written as a run when it is full, and at
// the end.
#include "pairs/gpu/boolean_keys.cuh"
#include "pairs/gpu/run_writer.cuh"

#include <cstdio>
#include <memory>
#include <optional>

namespace {

constexpr unsigned MOST_UPLOADERS = 4; // which leaves the cores to the stage before

// Enough for a sort to run at full speed, and few enough that the last one is soon over.
constexpr size_t MOST_KEYS = size_t{1} << 28;

class Gpu : public backend {
  public:
    explicit Gpu(const struct task &task)
        : backend{}, task_(task), layout_(*task.window, *task.header), stack_(layout_, scratch_),
          rows_(layout_, scratch_), writer_(task, rows_, staging_) {
        if (task.window->boolean)
            boolean_.emplace(task, layout_, scratch_);
        else
            passes_ = plan_passes(*task.window, layout_);
    }

    [[nodiscard]] bool open(struct card *card);
    void add(struct segment segment);
    void write_run();

  private:
    size_t reach() const { return static_cast<size_t>(task_.window->reach); }
    const uint32_t *upload(struct segment segment);
    template <class Make>
    void add_keys(size_t items, size_t keys_an_item, const Pass &pass, Make make);

    const struct task &task_;
    const KeyLayout layout_;
    Scratch scratch_;
    std::vector<Pass> passes_; // or else
    std::optional<BooleanKeys> boolean_;
    RunStack stack_;
    Rows rows_;
    Staging staging_;
    RunWriter writer_;
    DeviceArray<uint32_t> ids_; // the segment, and the reach of ids on each side
    uint64_t ids_in_run_ = 0;
};

// Beyond the tables, the ids may have a thirty-second, and the stack the rest.
bool Gpu::open(struct card *card) {
    constexpr size_t USUAL_BOOLEAN_KEYS = 10;
    if (boolean_ && layout_.cell_bits + boolean_->pass().tag_bits > 64) {
        snprintf(card->problem, sizeof card->problem,
                 "the GPU's keys cannot hold so many words with "
                 "such a window; keep fewer with vocab -n");
        return false;
    }
    size_t tables = Rows::device_bytes(layout_);
    if (boolean_) tables += presences_room(&task_, 0) * BooleanKeys::BYTES_AN_ID;
    card->least_bytes = tables + 2 * RunStack::LEAST_BYTES;
    if (card->bytes < card->least_bytes || !staging_.open(task_.threads, card)) return false;

    size_t bytes = card->bytes - tables;
    size_t bytes_an_id = sizeof(uint32_t) + (boolean_ ? BooleanKeys::BYTES_AN_ID : 0);
    size_t keys_an_id = boolean_ ? USUAL_BOOLEAN_KEYS : static_cast<size_t>(passes_[0].count);
    most_ids = min64(min64(task_.most_ids, bytes / 32 / bytes_an_id), MOST_KEYS / keys_an_id);
    if (!rows_.open()) return false;
    while (!ids_.allocate(most_ids + 2 * reach()) || (boolean_ && !boolean_->open(most_ids)))
        if ((most_ids /= 2) == 0) return false;
    least_ids = (most_ids + 1) / 2;
    return stack_.open(bytes - most_ids * bytes_an_id - 2 * reach() * sizeof(uint32_t));
}

// The last segment is still being sorted, but its keys have been made.
const uint32_t *Gpu::upload(struct segment segment) {
    staging_.upload(ids_.data(), segment.ids - reach(),
                    (segment.count + 2 * reach()) * sizeof(uint32_t), MOST_UPLOADERS);
    return ids_.data() + reach();
}

// make(keys, first, count) writes the keys of some of the items, as many at a time as there is room
// for.
template <class Make>
void Gpu::add_keys(size_t items, size_t keys_an_item, const Pass &pass, Make make) {
    for (size_t done = 0, count; done < items; done += count) {
        count = stack_.make_room(min64((items - done) * keys_an_item, MOST_KEYS)) / keys_an_item;
        if (!count) {
            write_run();
            continue;
        }
        make(stack_.keys(), done, count);
        CUDA(cudaStreamSynchronize(nullptr));
        stack_.add_keys(count * keys_an_item, pass);
    }
}

void Gpu::add(struct segment segment) {
    if (ids_in_run_ + segment.count > window_most_tokens(task_.window)) write_run();
    if (boolean_) {
        size_t keys = task_.window->boolean == WHOLE_DOCUMENT
                          ? boolean_->take_documents(segment, staging_)
                          : boolean_->take_windows(upload(segment), segment.count);
        add_keys(keys, 1, boolean_->pass(),
                 [&](u64 *to, size_t first, size_t count) { boolean_->make(to, first, count); });
    } else if (layout_.rows) {
        const uint32_t *ids = upload(segment);
        for (const Pass &pass : passes_)
            add_keys(segment.count, static_cast<size_t>(pass.count), pass,
                     [&](u64 *to, size_t first, size_t count) {
                         make_keys(to, ids + first, count, layout_, pass);
                     });
    }
    ids_in_run_ += segment.count;
}

void Gpu::write_run() {
    size_t length = stack_.merge_all();
    uint64_t windows = boolean_ ? boolean_->collect_windows() : 0;
    if (!length && !windows) return;
    rows_.build(stack_, length);
    writer_.write(windows);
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
