// Counts each word's tokens, and the weight that their windows lose where the end of a document
// cuts them short. A run's frequencies and full sums follow from these.
#ifndef COOC_PAIRS_GPU_TOKEN_COUNTS_CUH
#define COOC_PAIRS_GPU_TOKEN_COUNTS_CUH

#include "common/gpu/staging.cuh"
#include "pairs/gpu/key_layout.cuh"

// A record for each id. It holds the number of tokens; then, unless the window is boolean, the
// weight that the row loses; then, unless the window is symmetric, the weight that each column
// loses.
//
// Atomic additions to one cache line are serialised. So the records of the lowest ids, which get
// the most, have COPIES copies for different thread blocks. The copies lie ahead of the other
// records.
struct TokenTable {
    static constexpr uint32_t COPIES = 32;

    TokenTable(const struct window &window, uint32_t words);

    u64 *numbers = nullptr;
    size_t stride;       // the numbers in a record
    uint32_t copied_ids; // the ids below this have copies
    size_t records;

    __device__ u64 *record_of(uint32_t id) const {
        size_t copy = id < copied_ids ? blockIdx.x % COPIES : COPIES - 1;
        return numbers + (copy * copied_ids + id) * stride;
    }
    size_t id_of(size_t record) const {
        return record - min64(record / copied_ids, COPIES - 1) * copied_ids;
    }
};

class TokenCounts {
  public:
    explicit TokenCounts(const struct task &task)
        : window_(*task.window), table_(window_, task.header->rows.count) {}

    size_t device_bytes() const { return table_.records * table_.stride * sizeof(u64); }
    [[nodiscard]] bool open();

    // `device_ids` is the segment's copy, with the window's reach on each side. It does not wait.
    void add(struct segment segment, const uint32_t *device_ids);
    bool is_empty() const { return is_empty_; }

    // Sets the frequencies and the full sums of all that was added, and starts afresh.
    void collect(struct frequencies *frequencies, struct sums *sums, const Staging &staging);

  private:
    void take_record(size_t id, const u64 *record, struct frequencies *frequencies,
                     struct sums *sums) const;

    const struct window &window_;
    TokenTable table_;
    DeviceArray<u64> numbers_;
    bool is_empty_ = true;
};

#endif
