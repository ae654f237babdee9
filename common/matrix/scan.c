#include "common/matrix/scan.h"

#include "common/base/memory.h"
#include "common/format/id_frame.h"
#include "common/matrix/sum_check.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"

#include <stdlib.h>

/* This many frames make the hand-over between threads cheap. As text they take a few MiB. */
enum { JOB_FRAMES = 8 };
#define RESULT_LIMIT (7 * MIB)

union unpacked {
    struct cells cells;
    uint32_t ids[FRAME_ITEMS];
    struct vectors vectors;
};

/* Copying is so quick that smaller jobs would spend their time on hand-overs and small writes. */
#define COPY_JOB_BYTES (512 * KIB)

struct scan {
    const struct visitor *visitor;
    struct frame_index source; /* with a reader, it has no places */
    struct reader *reader;
    size_t next_place;
    uint64_t items;
    struct sum_check sum_check;

    /* The next frame to put in a job. Its payload is loaded only if it came from a pipe. */
    bool has_next;
    struct frame next;
    uint64_t next_offset;
};

struct job {
    struct scan_job shown; /* first, so that its address is the job's */
    struct scan *scan;
    const struct worker *worker;
    struct frame_index frames;
    struct buffer piped; /* the frames themselves, unless they can be fetched */
    struct sum_check sum_check;
};

static void advance(struct scan *scan) {
    if (scan->reader) {
        scan->has_next = reader_next_frame(scan->reader, &scan->next, &scan->next_offset);
    } else if ((scan->has_next = scan->next_place < scan->source.count)) {
        struct frame_place place = scan->source.places[scan->next_place++];
        scan->next = (struct frame){.size = place.size - FRAME_HEAD_BYTES,
                                    .count = place.count,
                                    .first_row = place.first_row,
                                    .last_row = place.last_row};
        scan->next_offset = place.offset;
    }
}

static bool take(void *context, void *item) {
    struct scan *scan = context;
    struct job *job = item;
    struct frame_index *frames = &job->frames;
    *frames =
        (struct frame_index){scan->source.header, scan->source.name, scan->source.fd,
                             scan->source.spill,  frames->places,    .capacity = frames->capacity};
    job->piped.size = 0;
    for (bool goes_on = true; scan->has_next && goes_on;) {
        uint32_t last_row = scan->next.last_row;
        if (scan->next.payload) frame_copy(&job->piped, &scan->next);
        frame_index_add(frames, &scan->next, scan->next_offset);
        advance(scan);
        goes_on = frames->count < JOB_FRAMES ||
                  (scan->visitor->copies_frames && frames->bytes < COPY_JOB_BYTES) ||
                  (scan->visitor->whole_rows && scan->next.first_row == last_row);
    }
    job->shown.first_item = scan->items;
    scan->items += frames->cells;
    return frames->count > 0;
}

static void visit(struct job *job, union unpacked *room) {
    const struct visitor *visitor = job->scan->visitor;
    const struct header *header = job->frames.header;
    const struct frame *frame = &job->shown.frame;
    if (header->type == STREAM_IDS) {
        ids_unpack(room->ids, frame, header->rows.count, job->frames.name);
        if (visitor->ids) visitor->ids(visitor->context, &job->shown, room->ids, frame->count);
        return;
    }
    if (header->type == STREAM_VECTORS) {
        vectors_unpack(&room->vectors, frame, header->dimensions, job->frames.name);
        if (visitor->vectors) visitor->vectors(visitor->context, &job->shown, &room->vectors);
        return;
    }
    (visitor->cells || visitor->sums ? cells_unpack : cells_check)(&room->cells, frame, header,
                                                                   job->frames.name);
    if (visitor->sums) sum_check_add(&job->sum_check, &room->cells, visitor->sums);
    if (visitor->cells) visitor->cells(visitor->context, &job->shown, &room->cells);
}

static void work(void *context, void *item, const struct worker *worker) {
    struct job *job = item;
    struct scan_job *shown = &job->shown;
    const struct frame_index *frames = &job->frames;
    job->scan = context;
    job->worker = worker;
    shown->thread = worker->index;
    if (!shown->state) shown->state = allocate_zeroed(1, job->scan->visitor->state_size);
    for (size_t i = 0, at = 0; i < frames->count; i++) {
        if (!frame_next(&job->piped, &at, &shown->frame, frames->name))
            shown->frame = frame_index_fetch(frames, i, &job->piped);
        shown->last_row_continues =
            i + 1 < frames->count && frames->places[i + 1].first_row == shown->frame.last_row;
        visit(job, worker->scratch);
        if (job->scan->visitor->copies_frames) frame_copy(&shown->result, &shown->frame);
        shown->first_item += shown->frame.count;
    }
    progress_add(frames->bytes);
}

static void give(void *context, void *item) {
    struct scan *scan = context;
    const struct visitor *visitor = scan->visitor;
    struct job *job = item;
    sum_check_move(&scan->sum_check, &job->sum_check);
    if (visitor->finish) visitor->finish(visitor->context, &job->shown);
    if (!job->shown.result.size) return;
    if (visitor->writer) writer_send(visitor->writer, &job->shown.result);
    if (visitor->output) output_send(visitor->output, &job->shown.result);
}

static void release(void *item) {
    struct job *job = item;
    if (job->scan && job->scan->visitor->release) job->scan->visitor->release(job->shown.state);
    free(job->shown.state);
    buffer_free(&job->shown.result);
    buffer_free(&job->piped);
    free(job->frames.places);
}

static uint64_t run(struct scan scan, unsigned threads) {
    advance(&scan);
    pipeline_run(&(struct pipeline){.threads = threads,
                                    .job_size = sizeof(struct job),
                                    .scratch_size = sizeof(union unpacked),
                                    .context = &scan,
                                    .starts_alone = true,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    if (scan.visitor->sums)
        sum_check_require(&scan.sum_check, scan.visitor->sums, scan.source.name);
    return scan.items;
}

uint64_t scan_part(struct reader *reader, unsigned threads, const struct visitor *visitor) {
    struct frame_index source = {reader_header(reader), reader_name(reader),
                                 .fd = reader_file(reader)};
    return run((struct scan){visitor, source, .reader = reader}, threads);
}

uint64_t scan_index(const struct frame_index *index, unsigned threads,
                    const struct visitor *visitor) {
    return run((struct scan){visitor, .source = *index}, threads);
}

void scan_await_turn(const struct scan_job *job) {
    pipeline_await_turn(((const struct job *)job)->worker);
}

char *scan_room(struct scan_job *job, size_t bytes) {
    struct buffer *result = &job->result;
    if (result->size >= RESULT_LIMIT) {
        scan_await_turn(job);
        give(((struct job *)job)->scan, job);
    }
    return result->capacity - result->size > bytes ? result->data + result->size
                                                   : buffer_room(result, bytes);
}
