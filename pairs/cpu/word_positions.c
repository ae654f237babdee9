#include "pairs/cpu/word_positions.h"

#include "common/format/id_frame.h"
#include "common/os/pipeline.h"

struct sorting {
    struct word_positions *index;
    struct segment segment;
    size_t slices;
};

static size_t bytes(size_t numbers) { return numbers * sizeof(uint32_t); }

void word_positions_init(struct word_positions *index, const struct task *task) {
    index->ids = (size_t)task->header->rows.count + ID_FIRST_WORD;
    index->threads = task->threads;
    index->most_positions = task->most_ids + POSITIONS_LOOKAHEAD;
    index->start = pages_map(bytes(index->ids + 1));
    index->positions = pages_map(bytes(index->most_positions));
    index->cursors = pages_map(bytes(index->ids * index->threads));
}

void word_positions_free(struct word_positions *index) {
    pages_unmap(index->start, bytes(index->ids + 1));
    pages_unmap(index->positions, bytes(index->most_positions));
    pages_unmap(index->cursors, bytes(index->ids * index->threads));
}

static void count_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct sorting *sorting = context;
    const uint32_t *ids = sorting->segment.ids;
    size_t count = sorting->segment.count, end = slice_start(count, slice + 1, sorting->slices);
    uint32_t *counts = sorting->index->cursors + slice * sorting->index->ids;
    memset(counts, 0, bytes(sorting->index->ids));
    for (size_t i = slice_start(count, slice, sorting->slices); i < end; i++) counts[ids[i]]++;

    /* Touching the pages in shares keeps threads from faulting on the same ones as they scatter. */
    for (size_t i = slice_start(count, slice, sorting->slices); i < end; i += KIB)
        sorting->index->positions[i] = 0;
}

static void scatter_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct sorting *sorting = context;
    const uint32_t *ids = sorting->segment.ids;
    size_t count = sorting->segment.count, end = slice_start(count, slice + 1, sorting->slices);
    uint32_t *cursors = sorting->index->cursors + slice * sorting->index->ids;
    uint32_t *positions = sorting->index->positions;
    for (size_t i = slice_start(count, slice, sorting->slices); i < end; i++) {
        if (i + 2 * (size_t)POSITIONS_LOOKAHEAD < end) {
            __builtin_prefetch(&cursors[ids[i + 2 * (size_t)POSITIONS_LOOKAHEAD]]);
            __builtin_prefetch(&positions[cursors[ids[i + POSITIONS_LOOKAHEAD]]], 1);
        }
        positions[cursors[ids[i]]++] = (uint32_t)i;
    }
}

void word_positions_build(struct word_positions *index, struct segment segment) {
    struct sorting sorting = {index, segment, segment_slices(index, segment)};
    parallel_for(index->threads, sorting.slices, count_slice, &sorting);
    counts_to_positions(index->cursors, index->ids, sorting.slices);
    memcpy(index->start, index->cursors, bytes(index->ids));
    index->start[index->ids] = (uint32_t)segment.count;
    parallel_for(index->threads, sorting.slices, scatter_slice, &sorting);
}
