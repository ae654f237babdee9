#include "pairs/cpu/word_positions.h"

#include "common/format/id_frame.h"
#include "common/threads/pipeline.h"

#include <stdlib.h>

struct sorting {
    struct word_positions *index;
    const uint32_t *ids;
    size_t stride; /* from one id to the next */
    const struct slice *slices;
    bool only_counts;
};

static size_t bytes(size_t numbers) { return numbers * sizeof(uint32_t); }

void word_positions_init(struct word_positions *index, const struct task *task) {
    index->ids = (size_t)task->header->rows.count + ID_FIRST_WORD;
    index->threads = task->threads;
    index->most_positions =
        (task->window->boolean ? presences_room(task, task->most_ids) : task->most_ids) +
        POSITIONS_LOOKAHEAD;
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
    const uint32_t *ids = sorting->ids;
    size_t first = sorting->slices[slice].first, end = sorting->slices[slice].end,
           stride = sorting->stride;
    uint32_t *counts = sorting->index->cursors + slice * sorting->index->ids;
    memset(counts, 0, bytes(sorting->index->ids));
    for (size_t i = first; i < end; i++) counts[ids[i * stride]]++;
    if (sorting->only_counts) return;

    /* Each thread touches its share of the pages now, so that threads do not fault on the same ones
     * as they scatter. */
    size_t before = 0;
    for (size_t i = 0; i < slice; i++) before += sorting->slices[i].end - sorting->slices[i].first;
    for (size_t i = 0; i < end - first; i += KIB) sorting->index->positions[before + i] = 0;
}

static void scatter_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct sorting *sorting = context;
    const uint32_t *ids = sorting->ids;
    const size_t end = sorting->slices[slice].end, stride = sorting->stride,
                 ahead = POSITIONS_LOOKAHEAD;
    uint32_t *cursors = sorting->index->cursors + slice * sorting->index->ids;
    uint32_t *positions = sorting->index->positions;
    for (size_t i = sorting->slices[slice].first; i < end; i++) {
        if (i + 2 * ahead < end) {
            __builtin_prefetch(&cursors[ids[(i + 2 * ahead) * stride]]);
            __builtin_prefetch(&positions[cursors[ids[(i + ahead) * stride]]], 1);
        }
        positions[cursors[ids[i * stride]]++] = (uint32_t)i;
    }
}

static void sort(struct sorting sorting, size_t slices) {
    struct word_positions *index = sorting.index;
    index->slices = slices;
    parallel_for(index->threads, slices, count_slice, &sorting);
    uint32_t *last = &index->cursors[slices * index->ids - 1], last_count = *last;
    counts_to_positions(index->cursors, index->ids, slices);
    memcpy(index->start, index->cursors, bytes(index->ids));
    index->start[index->ids] = *last + last_count;
    if (!sorting.only_counts) parallel_for(index->threads, slices, scatter_slice, &sorting);
}

static void take_segment(struct word_positions *index, const struct task *task,
                         struct segment segment, bool only_counts) {
    size_t count = segment_slices(task, segment);
    struct slice *slices = allocate(count, sizeof *slices);
    for (size_t i = 0; i < count; i++)
        slices[i] = (struct slice){slice_start(segment.count, i, count),
                                   slice_start(segment.count, i + 1, count)};
    sort((struct sorting){index, segment.ids, 1, slices, only_counts}, count);
    free(slices);
}

void word_positions_build(struct word_positions *index, const struct task *task,
                          struct segment segment) {
    take_segment(index, task, segment, false);
}

void word_positions_count(struct word_positions *index, const struct task *task,
                          struct segment segment) {
    take_segment(index, task, segment, true);
}

void word_positions_of_presences(struct word_positions *index, const struct presence_list *list) {
    sort((struct sorting){index, &list->at->id, sizeof *list->at / sizeof list->at->id,
                          list->slices, false},
         list->slice_count);
}
