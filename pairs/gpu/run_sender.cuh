// Sends runs from a thread of its own. The device is then free as soon as a run is packed, to count
// on or to shut down while the pipe takes the rest.
#ifndef COOC_PAIRS_GPU_RUN_SENDER_CUH
#define COOC_PAIRS_GPU_RUN_SENDER_CUH

#include "pairs/gpu/key_layout.cuh"

#include <functional>
#include <future>
#include <optional>
#include <vector>

class RunSender {
  public:
    // What is known of a run before its cells.
    struct Outline {
        struct sums sums = {};
        struct frequencies frequencies = {};
        std::vector<uint32_t> starts; // of each row, in the whole matrix
    };
    using Fill = std::function<void(unsigned thread, uint32_t first_row, uint32_t end_row,
                                    struct row_sink *sink)>;

    explicit RunSender(const struct task &task) : task_(task) {}
    ~RunSender() {
        sums_free(&outline_.sums);
        frequencies_free(&outline_.frequencies);
    }

    // Waits for the last run to be sent. The next one's outline can then be set.
    Outline &finish();

    // Returns when `fill` has been called for all rows, as count_writer.h describes.
    void send(Fill fill, unsigned threads);

  private:
    const struct task &task_;
    Outline outline_;
    struct count_source source_ = {};
    Fill fill_;
    std::atomic<uint32_t> unfilled_rows_ = 0;
    std::promise<void> filled_;
    std::optional<pthread_t> thread_;
};

#endif
