/* The CPU back end sorts no pairs. For each word in turn it adds the windows round its occurrences
 * into an accumulator, so that rows come out whole and in order. Each segment gives one run. */
#include "pairs/backend.h"

#include "common/format/id_frame.h"
#include "common/matrix/row_accumulator.h"
#include "pairs/cpu/segment_sums.h"
#include "pairs/cpu/word_positions.h"

#include <stdlib.h>

struct cpu {
    struct backend backend;
    const struct task *task;
    struct segment segment;
    size_t longest_segment;
    struct word_positions index;
    struct sums sums;

    /* Each thread's. A place is id * span + window_place(), so that gaps need no test. */
    struct accumulator *accumulators;
};

static uint32_t places(const struct window *window, uint32_t words) {
    return (uint32_t)min64(((uint64_t)words + ID_FIRST_WORD) * window->span, UINT32_MAX);
}

/* A frequent word's row is cheaper to read out in full than to keep a list for. */
enum method { LISTED_PLACES, ALL_PLACES, ALL_NARROW_PLACES };

/* The hot loop. It is inlined with constants for `method` and `is_positional`. */
SPECIALISED size_t add_windows(const struct cpu *cpu, const struct accumulator *accumulator,
                               const uint32_t *position, const uint32_t *end, enum method method,
                               bool is_positional) {
    const struct window *window = cpu->task->window;
    const uint32_t *ids = cpu->segment.ids, span = window->span;
    const ptrdiff_t left = window->left, right = window->right;
    const uint64_t *restrict weight = window->weight;
    uint64_t *restrict value = accumulator->value;
    uint32_t *restrict narrow = accumulator->narrow, *restrict touched = accumulator->touched;
    size_t count = 0;

    for (; position < end; position++) {
        const uint32_t *word = ids + *position, *coming = ids + position[POSITIONS_LOOKAHEAD];
        __builtin_prefetch(coming - left);
        __builtin_prefetch(coming);
        __builtin_prefetch(coming + right);
#pragma GCC unroll 2
        for (ptrdiff_t step = -1; step <= 1; step += 2) {
#pragma GCC unroll 4
            for (ptrdiff_t d = 1, reach = step < 0 ? left : right; d <= reach; d++) {
                uint32_t place = word[step * d];
                if (place == ID_BREAK) break;
                if (is_positional) place = place * span + (uint32_t)(left + step * d - (step > 0));
                if (method == LISTED_PLACES)
                    count = accumulate(value, touched, count, place, weight[d]);
                else if (method == ALL_PLACES)
                    value[place] += weight[d];
                else
                    narrow[place] += (uint32_t)weight[d];
            }
        }
    }
    return count;
}

SPECIALISED void count_row(const struct cpu *cpu, struct accumulator *accumulator, uint32_t row,
                           struct row_sink *sink, bool is_positional) {
    const struct window *window = cpu->task->window;
    const uint32_t *start = cpu->index.start + row + ID_FIRST_WORD;
    const uint32_t *first = cpu->index.positions + start[0], *end = cpu->index.positions + start[1];
    size_t pairs = (size_t)(end - first) * (size_t)(window->left + window->right);
    uint32_t not_words = ID_FIRST_WORD * window->span;

    if (pairs < accumulator->width / 2) {
        size_t touched = add_windows(cpu, accumulator, first, end, LISTED_PLACES, is_positional);
        memset(accumulator->value, 0, not_words * sizeof *accumulator->value);
        accumulator_flush_sparse(accumulator, touched, sink, row, -not_words);
    } else if (cpu->sums.rows.at[row] <= UINT32_MAX) {
        add_windows(cpu, accumulator, first, end, ALL_NARROW_PLACES, is_positional);
        memset(accumulator->narrow, 0, not_words * sizeof *accumulator->narrow);
        accumulator_flush_dense_narrow(accumulator, sink, row, -not_words);
    } else {
        add_windows(cpu, accumulator, first, end, ALL_PLACES, is_positional);
        memset(accumulator->value, 0, not_words * sizeof *accumulator->value);
        accumulator_flush_dense(accumulator, sink, row, -not_words);
    }
}

static void count_rows(void *context, unsigned thread, uint32_t first, uint32_t end,
                       struct row_sink *sink) {
    const struct cpu *cpu = context;
    struct accumulator *accumulator = &cpu->accumulators[thread];
    if (!accumulator->value)
        accumulator_init(accumulator, places(cpu->task->window, cpu->sums.rows.count));
    for (uint32_t row = first; row < end; row++) {
        if (!cpu->sums.rows.at[row]) continue;
        if (cpu->task->window->positional)
            count_row(cpu, accumulator, row, sink, true);
        else
            count_row(cpu, accumulator, row, sink, false);
    }
}

static void count_segment(struct backend *backend, struct segment segment) {
    struct cpu *cpu = (struct cpu *)backend;
    const struct task *task = cpu->task;
    cpu->segment = segment;
    word_positions_build(&cpu->index, segment);
    segment_sums(&cpu->sums, task->window, &cpu->index, segment);
    if (!sum_list_total(&cpu->sums.rows)) return;

    /* The most frequent word's row can take as long as all others together, which queue behind it.
     * They may have the room that longer segments would have taken. */
    cpu->longest_segment = max64(cpu->longest_segment, segment.count);
    size_t unused_bytes = (task->most_ids - cpu->longest_segment) * sizeof *cpu->index.positions;
    struct count_source run = {.header = task->header,
                               .sums = &cpu->sums,
                               .fill = count_rows,
                               .context = cpu,
                               .threads = task->threads,
                               .spare_bytes = task->spare_bytes + unused_bytes,
                               .doing = "counting a segment:"};
    counts_write(&run, task->writer);
}

static void flush(struct backend *backend) { (void)backend; }

static void close_cpu(struct backend *backend) {
    struct cpu *cpu = (struct cpu *)backend;
    for (unsigned i = 0; i < cpu->task->threads; i++) accumulator_free(&cpu->accumulators[i]);
    free(cpu->accumulators);
    word_positions_free(&cpu->index);
    sums_free(&cpu->sums);
    free(cpu);
}

struct memory_need cpu_memory_need(const struct window *window, uint32_t words) {
    size_t table = ((size_t)words + ID_FIRST_WORD) * sizeof(uint32_t);
    return (struct memory_need){
        .fixed = table + sums_bytes(words, words * window->span),
        .per_thread = table + segment_sums_thread_bytes(window, words) +
                      accumulator_bytes(places(window, words)),
        .per_id = sizeof(uint32_t),
    };
}

struct backend *cpu_open(const struct task *task) {
    struct cpu *cpu = allocate_zeroed(1, sizeof *cpu);
    cpu->backend =
        (struct backend){task->most_ids, task->most_ids, count_segment, flush, close_cpu};
    cpu->task = task;
    cpu->accumulators = allocate_zeroed(task->threads, sizeof *cpu->accumulators);
    word_positions_init(&cpu->index, task);
    sums_widen(&cpu->sums, task->header->rows.count, header_columns(task->header));
    return &cpu->backend;
}
