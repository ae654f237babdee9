#include "kmerge/merge_passes.h"

#include "common/matrix/frame_boundaries.h"
#include "common/matrix/scan.h"
#include "common/matrix/sum_check.h"
#include "common/os/progress.h"
#include "kmerge/heap_merge.h"

#include <stdlib.h>

#define MOST_SMALL_BYTES (8 * MIB) /* of runs that one thread merges, and holds whole */

/* One merge, of some of the runs or of all. */
struct pass {
    struct merge_inputs *inputs;
    struct heap *heaps; /* each thread's */
    const struct run *runs;
    size_t count;
};

static void merge_rows(void *context, unsigned thread, uint32_t first, uint32_t end,
                       struct row_sink *sink) {
    const struct pass *pass = context;
    heap_merge(&pass->heaps[thread], pass->inputs, pass->runs, pass->count, first, end, sink);
}

static struct count_source source_of(struct pass *pass, const char *doing) {
    const struct merge_inputs *inputs = pass->inputs;
    return (struct count_source){.header = outline_result(&inputs->outline),
                                 .sums = &inputs->outline.sums,
                                 .fill = merge_rows,
                                 .context = pass,
                                 .threads = inputs->plan.threads,
                                 .spare_bytes = inputs->plan.spare_bytes,
                                 .doing = doing};
}

/* Those that add come first; then the smallest. */
static int compare_runs(const void *a, const void *b) {
    const struct run *x = a, *y = b;
    if (x->subtracts != y->subtracts) return x->subtracts - y->subtracts;
    return (x->frames.bytes > y->frames.bytes) - (x->frames.bytes < y->frames.bytes);
}

/* Replaces the first of `count` runs, which all add or all subtract, with their sum. */
static void merge_into_spill(struct merge_inputs *inputs, struct heap *heaps, struct run *runs,
                             size_t count) {
    struct run sum = {{&inputs->outline.header, runs->frames.name, .spill = inputs->spill},
                      .subtracts = runs->subtracts};
    uint64_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        bytes += runs[i].frames.bytes;
        runs[i].subtracts = false;
        if (runs[i].frames.name != runs->frames.name) sum.frames.name = "the inputs";
    }
    spill_reserve(inputs->spill, FRAME_PADDING); /* which unpacking the last run may read */
    struct pass pass = {inputs, heaps, runs, count};
    struct count_source source = source_of(&pass, "merging some runs:");
    bool is_small = bytes < min64(inputs->outline.header.rows.count, MOST_SMALL_BYTES);
    (is_small ? counts_pack_few : counts_pack)(&source, frame_index_spill, &sum.frames);
    for (size_t i = 0; i < count; i++) run_release(&runs[i]);
    runs[0] = sum;
}

/* Goes once through the runs from the smallest, merging groups until few enough are left. */
static void merge_smallest(struct merge_inputs *inputs, struct heap *heaps) {
    struct run *runs = inputs->runs;
    size_t total = inputs->run_count, kept = 0;
    qsort(runs, total, sizeof *runs, compare_runs);
    for (size_t at = 0, count; at < total; at += count) {
        size_t left = kept + total - at, fan_in = inputs->plan.fan_in;
        size_t most = left > fan_in ? min64(fan_in, left - fan_in + 1) : 1;
        for (count = 1; count < most && at + count < total;) {
            if (runs[at + count].subtracts != runs[at].subtracts) break;
            count++;
        }
        if (count > 1) merge_into_spill(inputs, heaps, runs + at, count);
        runs[kept++] = runs[at];
    }
    inputs->run_count = kept;
}

/* Taking away boolean counts that were never added can leave every cell at 0 or more, and yet leave
 * two words together in more windows than one of them is in. */
static void check_windows(void *context, uint32_t row, const uint32_t *columns,
                          const uint64_t *values, size_t count) {
    const struct merge_inputs *inputs = ((const struct pass *)context)->inputs;
    for (size_t i = 0; i < count; i++) {
        if (is_possible_cell(&inputs->outline.sums, row, columns[i], values[i])) continue;
        struct word a = words_at(&inputs->outline.header.rows, row);
        struct word b = words_at(&inputs->outline.header.rows, columns[i]);
        fail(inputs->culprit,
             "the cell (%.*s, %.*s) would pass its diagonal or be at odds with the windows, so no "
             "text has these counts; " SUBTRACT_CURE,
             (int)a.size, a.text, (int)b.size, b.text);
    }
}

/* Whether there is one run, and it is cut into frames as the result must be. */
static bool is_result_already(const struct merge_inputs *inputs) {
    if (inputs->run_count != 1 || inputs->outline.subtracts) return false;
    const struct frame_place *frames = inputs->runs->frames.places;
    struct row_groups groups =
        row_groups_of(outline_result(&inputs->outline), &inputs->outline.sums);
    uint32_t group_end = 0;
    for (size_t i = 0; i < inputs->runs->frames.count; i++) {
        if (frames[i].first_row < group_end && frames[i - 1].count < FRAME_ITEMS) return false;
        while (frames[i].first_row >= group_end) group_end = row_group_end(&groups, group_end);
        if (frames[i].last_row >= group_end) return false;
    }
    return true;
}

void merge_all(struct merge_inputs *inputs, struct writer *writer) {
    bool is_result = is_result_already(inputs);
    if (inputs->is_drafted && is_result) return;
    if (inputs->is_drafted) writer_take_back(writer);
    if (is_result) {
        writer_header(writer, outline_result(&inputs->outline));
        writer_sums(writer, &inputs->outline.sums);
        progress_phase("writing", "bytes", inputs->runs->frames.bytes);
        scan_index(&inputs->runs->frames, inputs->plan.threads,
                   &(struct visitor){.copies_frames = true, .writer = writer});
        return;
    }
    struct heap *heaps = allocate_zeroed(inputs->plan.threads, sizeof *heaps);
    while (inputs->run_count > inputs->plan.fan_in) merge_smallest(inputs, heaps);

    struct pass last = {inputs, heaps, inputs->runs, inputs->run_count};
    struct count_source sum = source_of(&last, "merging");
    if (inputs->outline.subtracts && inputs->outline.header.is_boolean) sum.check = check_windows;
    writer_header(writer, outline_result(&inputs->outline));
    counts_write(&sum, writer);
    for (unsigned i = 0; i < inputs->plan.threads; i++) heap_free(&heaps[i]);
    free(heaps);
}
