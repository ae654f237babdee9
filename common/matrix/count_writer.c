#include "common/matrix/count_writer.h"

#include "common/matrix/frame_boundaries.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"

#include <stdlib.h>

/* A job is whole row groups. Its size is counted in cells if those are known, or else in pairs, of
 * which a cell has one or more. Jobs sized in cells take about equal times, so fewer are needed. */
enum {
    EVEN_JOBS_A_THREAD = 4,
    JOBS_A_THREAD = 16,
    LARGEST_JOB = 1 << 22,
    DEEPEST_QUEUE_A_THREAD = 64
};
#define LEAST_HELD (512 * KIB)
#define MOST_HELD (16 * MIB)

struct packing {
    const struct count_source *source;
    struct row_groups groups;
    uint64_t job_size;
    size_t held_bytes; /* past this a job waits its turn and delivers what it has */
    uint32_t next_row;
    void (*deliver)(void *to, struct buffer *frames);
    void *to;
    const struct output *output; /* where the frames are going, if known */
};

struct job {
    uint32_t first, end;
    uint64_t size;
    struct buffer frames;
};

struct row_sink {
    const struct packing *packing;
    const struct worker *worker;
    struct cells *cells;
    struct buffer *frames;
    uint32_t group_end;
};

static void deliver_if_large(struct row_sink *sink) {
    if (sink->frames->size < sink->packing->held_bytes) return;
    pipeline_await_turn(sink->worker);
    sink->packing->deliver(sink->packing->to, sink->frames);
}

static void end_frame(struct row_sink *sink) {
    cells_pack(sink->frames, sink->cells, STREAM_COUNTS);
    deliver_if_large(sink);
}

void row_sink_claim(struct row_sink *sink, uint32_t row, uint32_t count) {
    cells_extend(sink->cells, row, count);
}

void row_sink_end_frame(struct row_sink *sink, const struct packed_cells *packed) {
    cells_pack_rows(sink->frames, sink->cells, packed);
    deliver_if_large(sink);
}

void row_sink_add(struct row_sink *sink, uint32_t row, const uint32_t *columns,
                  const uint64_t *values, size_t count) {
    const struct count_source *source = sink->packing->source;
    struct cells *cells = sink->cells;
    if (source->check) source->check(source->context, row, columns, values, count);
    while (row >= sink->group_end) {
        end_frame(sink);
        sink->group_end = row_group_end(&sink->packing->groups, sink->group_end);
    }
    for (size_t at = 0; at < count;) {
        uint32_t added = (uint32_t)min64(count - at, FRAME_ITEMS - cells->count);
        memcpy(cells->column + cells->count, columns + at, added * sizeof *columns);
        memcpy(cells->value + cells->count, values + at, added * sizeof *values);
        cells_extend(cells, row, added);
        at += added;
        if (cells->count == FRAME_ITEMS) end_frame(sink);
    }
}

static uint64_t size_of(const struct packing *packing, uint32_t first, uint32_t end) {
    const uint32_t *starts = packing->source->row_starts;
    if (starts) return starts[end] - starts[first];
    uint64_t pairs = 0;
    for (uint32_t row = first; row < end; row++) pairs += pairs_in_row(&packing->groups, row);
    return pairs;
}

static bool take_groups(void *context, void *item) {
    struct packing *packing = context;
    struct job *job = item;
    uint32_t rows = packing->groups.row_sums->count;
    job->first = job->end = packing->next_row;
    for (job->size = 0; job->end < rows && job->size < packing->job_size;) {
        uint32_t group = job->end;
        job->end = row_group_end(&packing->groups, group);
        job->size += size_of(packing, group, job->end);
    }
    packing->next_row = job->end;
    if (packing->output && job->size >= LARGEST_JOB) output_prepare(packing->output, &job->frames);
    return job->end > job->first;
}

static void pack_groups(void *context, void *item, const struct worker *worker) {
    const struct packing *packing = context;
    const struct count_source *source = packing->source;
    struct job *job = item;
    struct row_sink sink = {packing, worker, worker->scratch, &job->frames, job->first};
    source->fill(source->context, worker->index, job->first, job->end, &sink);
    cells_pack(&job->frames, sink.cells, STREAM_COUNTS);
    progress_add(job->size);
}

static void give_frames(void *context, void *item) {
    const struct packing *packing = context;
    packing->deliver(packing->to, &((struct job *)item)->frames);
}

static void release_job(void *item) { buffer_free(&((struct job *)item)->frames); }

static void pack(const struct count_source *source,
                 void (*deliver)(void *to, struct buffer *frames), void *to,
                 struct output *output) {
    struct packing packing = {source, row_groups_of(source->header, source->sums),
                              .deliver = deliver, .to = to, .output = output};
    size_t threads = source->threads, depth = 2 * threads;

    /* Spare memory goes first to larger jobs, and then to a longer queue of them. A job of size n
     * seldom packs to more than 2n bytes. */
    uint64_t size = size_of(&packing, 0, source->sums->rows.count);
    packing.held_bytes = min64(MOST_HELD, LEAST_HELD + source->spare_bytes / depth);
    size_t jobs = threads * (source->row_starts ? EVEN_JOBS_A_THREAD : JOBS_A_THREAD);
    packing.job_size = min64(size / jobs + 1, min64(LARGEST_JOB, packing.held_bytes / 2));
    depth = min64(threads * DEEPEST_QUEUE_A_THREAD, max64(depth, source->spare_bytes / MOST_HELD));

    progress_phase(source->doing ? source->doing : "writing",
                   source->row_starts ? "cells" : "pairs", size);
    pipeline_run(&(struct pipeline){
        .threads = size > ROW_GROUP_WEIGHT ? source->threads : 1,
        .depth = depth,
        .job_size = sizeof(struct job),
        .scratch_size = sizeof(struct cells),
        .context = &packing,
        .take = take_groups,
        .work = pack_groups,
        .give = give_frames,
        .release = release_job,
    });
}

void counts_pack(const struct count_source *source,
                 void (*deliver)(void *to, struct buffer *frames), void *to) {
    pack(source, deliver, to, NULL);
}

void counts_pack_few(const struct count_source *source,
                     void (*deliver)(void *to, struct buffer *frames), void *to) {
    struct buffer frames = {0};
    struct packing packing = {source, row_groups_of(source->header, source->sums),
                              .held_bytes = SIZE_MAX};
    struct row_sink sink = {&packing, .cells = allocate_zeroed(1, sizeof(struct cells)),
                            .frames = &frames, .group_end = UINT32_MAX};
    source->fill(source->context, 0, 0, source->sums->rows.count, &sink);
    end_frame(&sink);
    deliver(to, &frames);
    buffer_free(&frames);
    free(sink.cells);
}

static void send_frames(void *writer, struct buffer *frames) { writer_send(writer, frames); }

void counts_write(const struct count_source *source, struct writer *writer) {
    if (source->frequencies) writer_frequencies(writer, source->frequencies);
    writer_sums(writer, source->sums);
    pack(source, send_frames, writer, writer_output(writer));
}
