// The GPU back end. It counts the pairs of frequent words in place. The others become keys, which
// it sorts, sums, and merges into a stack of runs on the device. The stack is written as a run when
// it is full, and at the end, when the dense cells join it.
#include "pairs/gpu/boolean_keys.cuh"
#include "pairs/gpu/run_writer.cuh"
#include "pairs/gpu/window_keys.cuh"

#include <cstdio>
#include <memory>
#include <optional>

extern "C" {
#include "common/threads/pipeline.h"
}

namespace {

// This many keys sort at full speed, and are few enough that the final sort is short.
constexpr size_t MOST_KEYS = size_t{1} << 28;

// The list of keys has room for this many segments' pairs, even if none is dense.
constexpr size_t SEGMENTS_A_SORT = 3;

class Gpu {
  public:
    Gpu(const struct task &task, RunSender &sender)
        : task_(task), layout_(*task.window, *task.header), dense_(layout_, scratch_),
          stack_(layout_, scratch_), rows_(layout_, scratch_), tokens_(task),
          writer_(task, rows_, staging_, sender) {
        if (task.window->boolean)
            boolean_.emplace(task, scratch_);
        else
            passes_ = plan_passes(*task.window, layout_);
    }

    [[nodiscard]] bool open(struct card *card);
    size_t most_ids() const { return most_ids_; }
    void add(struct segment segment);
    void write_all();

  private:
    size_t reach() const { return static_cast<size_t>(task_.window->reach); }
    const uint32_t *upload(struct segment segment);
    size_t make_room(size_t wanted);
    template <class Find>
    void add_pairs(size_t items, size_t pairs_an_item, const Pass &pass, Find find);
    void sort_keys();
    void write_run();

    const struct task &task_;
    const KeyLayout layout_;
    Scratch scratch_;
    std::vector<Pass> passes_; // none for boolean windows
    std::optional<BooleanKeys> boolean_;
    DenseCells dense_;
    RunStack stack_;
    Rows rows_;
    TokenCounts tokens_;
    Staging staging_;
    RunWriter writer_;
    DeviceArray<uint32_t> ids_; // two segments, each with the reach of ids on each side
    size_t most_ids_ = 0, uploads_ = 0, uploaded_bytes_ = 0;
    uint64_t ids_in_run_ = 0;

    // The keys that wait in the stack's spare half, until there are enough to sort.
    struct {
        const Pass *pass = nullptr;
        size_t room = 0;
    } keys_;
    DeviceArray<u64> key_count_;
};

// Of the card's memory that the tables leave, the ids may take 1/32, the dense cells 1/6, and the
// stack the rest.
bool Gpu::open(struct card *card) {
    constexpr size_t USUAL_BOOLEAN_KEYS = 10;
    if (boolean_ && layout_.cell_bits + boolean_->pass().tag_bits > 64) {
        snprintf(card->problem, sizeof card->problem,
                 "the GPU's keys cannot hold so many words with "
                 "such a window; keep fewer with vocab -n");
        return false;
    }
    size_t tables = Rows::device_bytes(layout_) + tokens_.device_bytes();
    if (boolean_) tables += presences_room(&task_, 0) * BooleanKeys::BYTES_AN_ID;
    card->least_bytes = tables + 2 * RunStack::LEAST_BYTES;
    if (card->bytes < card->least_bytes || !staging_.open(task_.threads, card)) return false;

    size_t bytes = card->bytes - tables;
    size_t bytes_an_id = 2 * sizeof(uint32_t) + (boolean_ ? BooleanKeys::BYTES_AN_ID : 0);
    size_t keys_an_id = boolean_ ? USUAL_BOOLEAN_KEYS : static_cast<size_t>(passes_[0].count);
    most_ids_ = min64(min64(task_.most_ids, bytes / 32 / bytes_an_id),
                      MOST_KEYS / SEGMENTS_A_SORT / keys_an_id);
    if (!rows_.open() || !tokens_.open()) return false;
    while (!ids_.allocate(2 * (most_ids_ + 2 * reach())) ||
           (boolean_ && !boolean_->open(most_ids_)))
        if ((most_ids_ /= 2) == 0) return false;
    dense_.open(bytes / 6);
    return key_count_.allocate(1) &&
           stack_.open(bytes - most_ids_ * bytes_an_id - 4 * reach() * sizeof(uint32_t) -
                       dense_.device_bytes());
}

// Uploads alternate between the halves of ids_, since the device may still be reading the previous
// segment.
const uint32_t *Gpu::upload(struct segment segment) {
    uint32_t *to = ids_.data() + uploads_++ % 2 * (ids_.size() / 2);
    size_t bytes = (segment.count + 2 * reach()) * sizeof *to,
           worth_pinning = task_.busy_pages.bytes;
    if (uploaded_bytes_ < worth_pinning && (uploaded_bytes_ += bytes) >= worth_pinning)
        staging_.pin(task_.busy_pages);
    staging_.upload(to, segment.ids - reach(), bytes);
    return to + reach();
}

size_t Gpu::make_room(size_t wanted) {
    for (;; write_run())
        if (size_t room = stack_.make_room(min64(wanted, MOST_KEYS))) return room;
}

void Gpu::sort_keys() {
    if (size_t count = keys_.pass ? fetch(key_count_.data()) : 0)
        stack_.add_keys(count, *keys_.pass);
    keys_ = {};
}

// find(sink, first, count) finds the pairs of some of the items. It gets as many at a time as there
// would be room for if no pair were dense. Usually one call takes a whole segment, and then runs
// while the next is uploaded.
template <class Find>
void Gpu::add_pairs(size_t items, size_t pairs_an_item, const Pass &pass, Find find) {
    for (size_t done = 0, count; done < items; done += count) {
        size_t free = keys_.pass == &pass ? keys_.room - fetch(key_count_.data()) : 0;
        if (free < max64(keys_.room / SEGMENTS_A_SORT, pairs_an_item)) {
            sort_keys();
            keys_.pass = &pass;
            free = keys_.room = make_room(SEGMENTS_A_SORT * items * pairs_an_item);
            CUDA(cudaMemsetAsync(key_count_.data(), 0, sizeof(u64)));
        }
        count = min64(items - done, free / pairs_an_item);
        find(PairSink{dense_.view(), layout_, pass.tag_bits, stack_.keys(), key_count_.data()},
             done, count);
    }
}

void Gpu::add(struct segment segment) {
    if (ids_in_run_ + segment.count > window_most_tokens(task_.window)) write_all();
    const uint32_t *ids = upload(segment);
    if (boolean_) {
        size_t pairs = task_.window->boolean == WHOLE_DOCUMENT
                           ? boolean_->take_documents(segment, staging_)
                           : boolean_->take_windows(ids, segment.count);
        add_pairs(pairs, 1, boolean_->pass(),
                  [&](const PairSink &sink, size_t first, size_t count) {
                      boolean_->find_pairs(sink, first, count);
                  });
    } else if (layout_.rows) {
        for (const Pass &pass : passes_)
            add_pairs(segment.count, static_cast<size_t>(pass.count), pass,
                      [&](const PairSink &sink, size_t first, size_t count) {
                          find_pairs(sink, ids + first, count, pass);
                      });
    } else {
        CUDA(cudaStreamSynchronize(nullptr)); // upload() relies on every branch waiting
    }
    tokens_.add(segment, ids);
    ids_in_run_ += segment.count;
}

void Gpu::write_all() {
    sort_keys();
    dense_.add_up_corners();
    for (size_t done = 0, count; done < dense_.size(); done += count) {
        count = make_room(dense_.size() - done);
        dense_.move_to(stack_, done, count);
    }
    write_run();
    ids_in_run_ = 0;
}

void Gpu::write_run() {
    size_t length = stack_.merge_all();
    uint64_t windows = boolean_ ? boolean_->collect_windows() : 0;
    if (!length && !windows && tokens_.is_empty()) return;
    rows_.build(stack_, length);
    writer_.write(windows, tokens_);
    stack_.clear();
}

struct GpuBackend : backend {
    explicit GpuBackend(const struct task &task)
        : backend{}, threads(task.threads), sender(task), gpu(std::in_place, task, sender) {}

    // The device shuts down while the last run is sent, so as not to delay the exit.
    void flush_all() {
        gpu->write_all();
        if (threads > 1) closer = thread_start(shut_down, this);
        sender.finish();
    }

    static void *shut_down(void *self) {
        static_cast<GpuBackend *>(self)->gpu.reset();
        CUDA(cudaDeviceReset());
        return nullptr;
    }

    ~GpuBackend() {
        if (closer) pthread_join(*closer, nullptr);
    }

    unsigned threads;
    std::optional<pthread_t> closer;
    RunSender sender;
    std::optional<Gpu> gpu;
};

} // namespace

void *gpu_open(const void *task, struct card *card) {
    return without_exceptions([&]() -> backend * {
        auto made = std::make_unique<GpuBackend>(*static_cast<const struct task *>(task));
        if (!made->gpu->open(card)) return nullptr;
        made->most_ids = made->gpu->most_ids();
        made->least_ids = (made->most_ids + 1) / 2;
        made->count = [](backend *self, struct segment segment) {
            without_exceptions([&] { static_cast<GpuBackend *>(self)->gpu->add(segment); });
        };
        made->flush = [](backend *self) {
            without_exceptions([&] { static_cast<GpuBackend *>(self)->flush_all(); });
        };
        made->close = [](backend *self) { delete static_cast<GpuBackend *>(self); };
        return made.release();
    });
}
