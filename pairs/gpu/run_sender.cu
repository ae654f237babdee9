#include "pairs/gpu/run_sender.cuh"

extern "C" {
#include "common/threads/pipeline.h"
}

// The limit on queued frames. The pipe takes about as long for this much as the device's shutdown.
constexpr size_t MOST_SPARE_BYTES = 1024 * MIB;

RunSender::Outline &RunSender::finish() {
    if (thread_) pthread_join(*thread_, nullptr);
    thread_.reset();
    return outline_;
}

void RunSender::send(Fill fill, unsigned threads) {
    fill_ = std::move(fill);
    filled_ = {};
    unfilled_rows_ = outline_.sums.rows.count;
    source_.header = task_.header;
    source_.sums = &outline_.sums;
    source_.frequencies = &outline_.frequencies;
    source_.row_starts = outline_.starts.data();
    source_.context = this;
    source_.fill = [](void *context, unsigned thread, uint32_t first, uint32_t end,
                      struct row_sink *sink) {
        auto *self = static_cast<RunSender *>(context);
        self->fill_(thread, first, end, sink);
        if ((self->unfilled_rows_ -= end - first) == 0) self->filled_.set_value();
    };
    source_.threads = threads;
    source_.spare_bytes = min64(task_.spare_bytes, MOST_SPARE_BYTES);
    if (threads == 1 || !unfilled_rows_) return counts_write(&source_, task_.writer);

    std::future<void> filled = filled_.get_future();
    thread_ = thread_start(
        [](void *context) -> void * {
            auto *self = static_cast<RunSender *>(context);
            counts_write(&self->source_, self->task_.writer);
            return nullptr;
        },
        this);
    filled.wait();
}
