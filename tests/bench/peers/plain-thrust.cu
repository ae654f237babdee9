/* The plain method, as a baseline: for each segment, form the pairs in both directions, then
 * Thrust's sort, unique and upper_bound; at the end, merge the runs with a heap on one thread.
 *
 *     encode < text | raw-ids | plain-thrust WINDOW > records        in GloVe's format */
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <stdexcept>
#include <vector>

namespace {

using Key = uint64_t; /* GloVe's id of the word, then that of the context: 32 bits each */
constexpr Key NO_PAIR = ~Key{0};
constexpr size_t MAX_SEGMENT_KEYS = size_t{1} << 30;
constexpr size_t DEVICE_BYTES_A_KEY = 36; /* keys, the sort's copy, distinct keys, ends, slack */
constexpr size_t RECORDS_A_WRITE = size_t{1} << 16;

struct Run {
    std::vector<Key> keys;
    std::vector<uint32_t> ends; /* a key's count is its end less the one before */
};

struct Record {
    uint32_t word, context;
    double count;
};

/* Each of the first `starts` tokens pairs with those after it; the rest only complete windows. */
struct FormPairs {
    const uint32_t *ids;
    size_t size, starts, window;
    Key *keys;

    __host__ __device__ void operator()(size_t at) const {
        Key word = ids[at];
        bool open = word != 0;
        for (size_t distance = 1; distance <= window; distance++) {
            Key context = at + distance < size ? ids[at + distance] : 0;
            open = open && context != 0;
            Key *slot = keys + 2 * (distance - 1) * starts + at;
            slot[0] = open ? (word - 1) << 32 | (context - 1) : NO_PAIR;
            slot[starts] = open ? (context - 1) << 32 | (word - 1) : NO_PAIR;
        }
    }
};

class Counter {
  public:
    Counter(size_t tokens, size_t window)
        : window(window), ids(tokens + window), keys(2 * window * tokens), distinct(keys.size()),
          ends(keys.size()) {}

    Run count(const uint32_t *host_ids, size_t size, size_t starts) {
        thrust::copy_n(host_ids, size, ids.begin());
        thrust::for_each_n(thrust::device, thrust::counting_iterator<size_t>(0), starts,
                           FormPairs{thrust::raw_pointer_cast(ids.data()), size, starts, window,
                                     thrust::raw_pointer_cast(keys.data())});
        auto keys_end = keys.begin() + 2 * window * starts;
        thrust::sort(keys.begin(), keys_end);
        size_t cells =
            thrust::unique_copy(keys.begin(), keys_end, distinct.begin()) - distinct.begin();
        if (Key(distinct[cells - 1]) == NO_PAIR) cells--;
        thrust::upper_bound(keys.begin(), keys_end, distinct.begin(), distinct.begin() + cells,
                            ends.begin());

        Run run{std::vector<Key>(cells), std::vector<uint32_t>(cells)};
        thrust::copy_n(distinct.begin(), cells, run.keys.data());
        thrust::copy_n(ends.begin(), cells, run.ends.data());
        return run;
    }

  private:
    size_t window;
    thrust::device_vector<uint32_t> ids;
    thrust::device_vector<Key> keys, distinct;
    thrust::device_vector<uint32_t> ends;
};

std::vector<Run> count_segments(size_t window) {
    size_t free_bytes = 0, total_bytes = 0;
    if (cudaMemGetInfo(&free_bytes, &total_bytes) != cudaSuccess)
        throw std::runtime_error("there is no usable GPU");
    size_t tokens = std::min(free_bytes / DEVICE_BYTES_A_KEY, MAX_SEGMENT_KEYS) / (2 * window);
    Counter counter(tokens, window);

    std::vector<Run> runs;
    std::vector<uint32_t> ids(tokens + window);
    for (size_t size = 0;;) {
        size += fread(ids.data() + size, sizeof ids[0], ids.size() - size, stdin);
        if (ferror(stdin)) throw std::runtime_error("cannot read standard input");
        if (size == 0) return runs;
        size_t starts = std::min(size, tokens);
        runs.push_back(counter.count(ids.data(), size, starts));
        std::copy(ids.begin() + starts, ids.begin() + size, ids.begin());
        size -= starts;
    }
}

void write_records(std::vector<Record> &records) {
    if (fwrite(records.data(), sizeof(Record), records.size(), stdout) != records.size() ||
        fflush(stdout) != 0)
        throw std::runtime_error("cannot write standard output");
    records.clear();
}

void merge(const std::vector<Run> &runs) {
    using Head = std::pair<Key, size_t>; /* a run's next key, and the run */
    std::priority_queue<Head, std::vector<Head>, std::greater<Head>> heap;
    std::vector<size_t> next(runs.size());
    for (size_t run = 0; run < runs.size(); run++)
        if (!runs[run].keys.empty()) heap.emplace(runs[run].keys[0], run);

    std::vector<Record> records;
    while (!heap.empty()) {
        Key key = heap.top().first;
        uint64_t count = 0;
        while (!heap.empty() && heap.top().first == key) {
            size_t index = heap.top().second, at = next[index]++;
            const Run &run = runs[index];
            heap.pop();
            count += run.ends[at] - (at ? run.ends[at - 1] : 0);
            if (at + 1 < run.keys.size()) heap.emplace(run.keys[at + 1], index);
        }
        records.push_back({uint32_t(key >> 32), uint32_t(key), double(count)});
        if (records.size() == RECORDS_A_WRITE) write_records(records);
    }
    write_records(records);
}

} // namespace

int main(int argc, char **argv) {
    long window = argc == 2 ? strtol(argv[1], nullptr, 10) : 0;
    if (window < 1) {
        fputs("usage: plain-thrust WINDOW < raw-ids > records\n", stderr);
        return 2;
    }
    try {
        merge(count_segments(size_t(window)));
    } catch (const std::exception &error) {
        fprintf(stderr, "plain-thrust: %s\n", error.what());
        return 1;
    }
    return 0;
}
