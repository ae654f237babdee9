/* What a back end is: segments of ids go in, and sorted, summed runs come out. */
#ifndef COOC_PAIRS_BACKEND_H
#define COOC_PAIRS_BACKEND_H

#include "common/base/memory.h"
#include "common/gpu/device.h"
#include "common/matrix/count_writer.h"
#include "pairs/window.h"

/* A stretch of the corpus's ids, borrowed for the length of a call. As many ids as the window
 * reaches can be read on either side of it. They are its neighbours in the corpus, or breaks beyond
 * the corpus's ends. */
struct segment {
    const uint32_t *ids;
    size_t count;
};

/* A stretch of an array, for one thread. */
struct slice {
    size_t first, end;
};

/* What a back end is to count, and with what resources. It must outlast the back end. */
struct task {
    const struct window *window;
    const struct header *header; /* of the runs */
    struct writer *writer;
    unsigned threads;
    size_t spare_bytes;      /* for counts_write() */
    size_t most_ids;         /* the most ids in a segment that the budget allows */
    struct pages busy_pages; /* most segments lie in these, so they are worth pinning */

    /* For messages: the name of the input that an id of the present segment came from. */
    const char *(*name_of)(const void *context, const uint32_t *id);
    const void *context;
};

/* The host memory that a back end needs, for budget_plan(). */
struct memory_need {
    size_t fixed, per_thread, per_id;
};

struct backend {
    /* A segment has at most `most_ids`, and is not worth starting with fewer than `least_ids`. */
    size_t least_ids, most_ids;

    /* Takes the corpus's segments in order. Runs are written whenever the back end sees fit. */
    void (*count)(struct backend *backend, struct segment segment);

    /* Writes what it still holds. No segment follows. */
    void (*flush)(struct backend *backend);
    void (*close)(struct backend *backend);
};

/* How many threads should share a segment. Each needs a table of all the words, which a short
 * segment does not repay. */
static inline size_t segment_slices(const struct task *task, struct segment segment) {
    return min64(task->threads, segment.count / max64(task->header->rows.count, KIB) + 1);
}

/* The first allocates a run's sums and frequencies, and the second returns the memory that they
 * take. */
void run_totals_open(const struct task *task, struct sums *sums, struct frequencies *frequencies);
size_t run_totals_bytes(const struct window *window, uint32_t words);

struct memory_need cpu_memory_need(const struct window *window, uint32_t words);

/* The GPU's back end comes from gpu_open(), which takes the task too. */
struct backend *cpu_open(const struct task *task);

#endif
