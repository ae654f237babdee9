#include "kmerge/merge.h"

#include "kmerge/copy.h"
#include "kmerge/heap.h"

#include <stdlib.h>

/* One merge, of some of the runs or of all. */
struct pass {
    struct gathering *gathering;
    struct heap *heaps; /* each thread's */
    const struct run *runs;
    size_t count;
    struct run result; /* unless it is the last pass */
};

size_t merge_thread_bytes(size_t fan_in) {
    return COUNT_WRITER_THREAD_BYTES + accumulator_bytes(TILE_WIDTH) + fan_in * CURSOR_BYTES;
}

static void merge_rows(void *context, unsigned thread, uint32_t first, uint32_t end,
                       struct row_sink *sink) {
    const struct pass *pass = context;
    heap_merge(&pass->heaps[thread], pass->gathering, pass->runs, pass->count, first, end, sink);
}

static struct count_source matrix_of(struct pass *pass, const char *doing) {
    const struct gathering *gathering = pass->gathering;
    return (struct count_source){.header = &gathering->header,
                                 .sums = &gathering->sums,
                                 .fill = merge_rows,
                                 .context = pass,
                                 .threads = gathering->threads,
                                 .spare_bytes = gathering->spare_bytes,
                                 .doing = doing};
}

static void store_frames(void *context, struct buffer *frames) {
    struct pass *pass = context;
    uint64_t offset = store_claim(&pass->gathering->store, frames->size);
    store_write(&pass->gathering->store, offset, frames->data, frames->size);
    run_note_all(&pass->result, frames, offset);
    frames->size = 0;
}

/* Those that add come first; then the smallest. */
static int compare_runs(const void *a, const void *b) {
    const struct run *x = a, *y = b;
    if (x->subtracts != y->subtracts) return x->subtracts - y->subtracts;
    return (run_bytes(x) > run_bytes(y)) - (run_bytes(x) < run_bytes(y));
}

/* Replaces `count` runs, which all add or all subtract, with their sum, in the place of the first.
 */
static void merge_into_store(struct gathering *gathering, struct heap *heaps, struct run *runs,
                             size_t count) {
    struct pass pass = {gathering, heaps, runs, count, {.name = runs->name, .fd = IN_STORE}};
    pass.result.subtracts = runs->subtracts;
    for (size_t i = 0; i < count; i++) {
        runs[i].subtracts = false;
        if (runs[i].name != runs->name) pass.result.name = "the inputs";
    }
    store_claim(&gathering->store, FRAME_PADDING); /* which unpacking the last run may read */
    struct count_source sum = matrix_of(&pass, "merging some runs:");
    counts_pack(&sum, store_frames, &pass);
    for (size_t i = 0; i < count; i++) run_discard(&runs[i], &gathering->store);
    runs[0] = pass.result;
}

/* Goes once through the runs from the smallest, merging groups until few enough are left. */
static void thin_out(struct gathering *gathering, struct heap *heaps) {
    struct run *runs = gathering->runs;
    size_t total = gathering->run_count, kept = 0;
    qsort(runs, total, sizeof *runs, compare_runs);
    for (size_t at = 0, count; at < total; at += count) {
        size_t left = kept + total - at, fan_in = gathering->fan_in;
        size_t most = left > fan_in ? min64(fan_in, left - fan_in + 1) : 1;
        for (count = 1; count < most && at + count < total;) {
            if (runs[at + count].subtracts != runs[at].subtracts) break;
            count++;
        }
        if (count > 1) merge_into_store(gathering, heaps, runs + at, count);
        runs[kept++] = runs[at];
    }
    gathering->run_count = kept;
}

void merge_all(struct gathering *gathering, struct writer *writer) {
    if (can_copy(gathering)) {
        writer_header(writer, &gathering->header);
        copy_run(gathering, writer);
        return;
    }
    struct heap *heaps = allocate_zeroed(gathering->threads, sizeof *heaps);
    while (gathering->run_count > gathering->fan_in) thin_out(gathering, heaps);

    struct pass last = {gathering, heaps, gathering->runs, gathering->run_count, {0}};
    struct count_source sum = matrix_of(&last, "merging");
    writer_header(writer, &gathering->header);
    counts_write(&sum, writer);
    for (unsigned i = 0; i < gathering->threads; i++) heap_free(&heaps[i]);
    free(heaps);
}
