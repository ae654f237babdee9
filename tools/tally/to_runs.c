#include "tools/tally/to_runs.h"

#include "common/matrix/count_writer.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"
#include "tools/tally/pair_sort.h"

#include <stdlib.h>

/* Longer runs would cost more in fresh pages than they save kmerge. */
#define LEAST_BYTES (4 * MIB)
#define MOST_BYTES GIB

enum { SINK_CELLS = 512, MERGE_COLUMNS = 1 << 14 };

struct runs {
    struct writer *writer;
    const struct header *header;
    unsigned threads;
    struct pair *pairs, *spare;
    size_t count, capacity;
    struct bucket buckets[BUCKETS];
    struct sums sums;
    uint128 *column_sums; /* of each thread after the first, end to end; zeros between runs */
};

struct budget runs_plan(const struct resources *resources, const struct header *header) {
    uint32_t columns = header_columns(header);
    struct budget budget = budget_plan(
        resources, sum_list_bytes((size_t)header->rows.count + columns),
        PAIR_INPUT_THREAD_BYTES + COUNT_WRITER_THREAD_BYTES + sum_list_bytes(columns), LEAST_BYTES);

    /* The first thread needs no column sums of its own. Their room goes to the pairs, so that a run
     * is never tiny beside the sums, which each run must pass over. */
    budget.data += sum_list_bytes(columns);
    return budget;
}

struct runs *runs_open(struct writer *writer, const struct header *header, struct budget budget) {
    struct runs *runs = allocate_zeroed(1, sizeof *runs);
    runs->writer = writer;
    runs->header = header;
    runs->threads = budget.threads;
    runs->capacity = min64(budget.data, MOST_BYTES) / (2 * sizeof(struct pair));
    runs->pairs = pages_map(2 * runs->capacity * sizeof(struct pair));
    runs->spare = runs->pairs + runs->capacity;
    sums_widen(&runs->sums, header->rows.count, header_columns(header));
    runs->column_sums =
        allocate_zeroed((size_t)(runs->threads - 1) * runs->sums.columns.count, sizeof(uint128));
    return runs;
}

/* A row lies in one bucket, so only the column sums need a copy for each thread. */
static void sum_bucket(void *context, size_t index, unsigned thread) {
    const struct runs *runs = context;
    struct bucket bucket = runs->buckets[index];
    const struct sum_list *columns = &runs->sums.columns;
    uint128 *column_sums =
        thread ? runs->column_sums + (size_t)(thread - 1) * columns->count : columns->at;
    for (size_t i = 0; i < bucket.count;) {
        uint32_t row = bucket.pairs[i].row;
        uint128 row_sum = 0;
        for (; i < bucket.count && bucket.pairs[i].row == row; i++) {
            row_sum += bucket.pairs[i].value;
            column_sums[bucket.pairs[i].column] += bucket.pairs[i].value;
        }
        runs->sums.rows.at[row] = row_sum;
    }
}

static void merge_column_sums(void *context, size_t index, unsigned thread) {
    (void)thread;
    const struct runs *runs = context;
    const struct sum_list *columns = &runs->sums.columns;
    size_t first = index * MERGE_COLUMNS, end = min64(first + MERGE_COLUMNS, columns->count);
    for (size_t copy = 0; copy + 1 < runs->threads; copy++) {
        uint128 *sums = runs->column_sums + copy * columns->count;
        for (size_t column = first; column < end; column++) {
            if (sums[column] == 0) continue; /* writing the 0 would make its page take memory */
            columns->at[column] += sums[column];
            sums[column] = 0;
        }
    }
}

/* The place of the bucket's first pair in `row` or a later one. */
static size_t find_row(struct bucket bucket, uint32_t row) {
    size_t low = 0, high = bucket.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (bucket.pairs[middle].row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_to_sink(const struct pair *pair, const struct pair *end, struct row_sink *sink) {
    while (pair < end) {
        uint32_t row = pair->row, columns[SINK_CELLS];
        uint64_t values[SINK_CELLS];
        size_t count = 0;
        for (; pair < end && pair->row == row && count < SINK_CELLS; pair++, count++) {
            columns[count] = pair->column;
            values[count] = pair->value;
        }
        row_sink_add(sink, row, columns, values, count);
    }
}

static void fill(void *context, unsigned thread, uint32_t first, uint32_t end,
                 struct row_sink *sink) {
    (void)thread;
    const struct runs *runs = context;
    for (unsigned index = bucket_of(first); index <= bucket_of(end); index++) {
        struct bucket bucket = runs->buckets[index];
        add_to_sink(bucket.pairs + find_row(bucket, first), bucket.pairs + find_row(bucket, end),
                    sink);
    }
}

static void write_run(struct runs *runs) {
    sort_pairs(runs->buckets, runs->pairs, runs->spare, runs->count, runs->header, runs->threads);
    sums_clear(&runs->sums);
    parallel_for(runs->threads, BUCKETS, sum_bucket, runs);
    parallel_for(runs->threads, runs->sums.columns.count / MERGE_COLUMNS + 1, merge_column_sums,
                 runs);
    counts_write(&(struct count_source){.header = runs->header,
                                        .sums = &runs->sums,
                                        .fill = fill,
                                        .context = runs,
                                        .threads = runs->threads},
                 runs->writer);
    runs->count = 0;
}

void runs_accept(void *to, const struct pair *pairs, size_t count) {
    struct runs *runs = to;
    for (size_t at = 0; at < count;) {
        size_t taken = min64(count - at, runs->capacity - runs->count);
        memcpy(runs->pairs + runs->count, pairs + at, taken * sizeof *pairs);
        runs->count += taken;
        at += taken;
        if (runs->count < runs->capacity) continue;
        write_run(runs);
        progress_phase("reading", "more bytes", 0);
    }
}

void runs_close(struct runs *runs) {
    if (runs->count) write_run(runs);
    pages_unmap(runs->pairs, 2 * runs->capacity * sizeof(struct pair));
    sums_free(&runs->sums);
    free(runs->column_sums);
    free(runs);
}
