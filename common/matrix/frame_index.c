#include "common/matrix/frame_index.h"

#include "common/base/memory.h"
#include "common/format/cell_frame.h"
#include "common/os/file.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"

#include <stdlib.h>

enum { MOST_THREADS = 4 }; /* a few spilling threads keep up with any pipe */

void frame_index_add(struct frame_index *index, const struct frame *frame, uint64_t offset) {
    index->places = grow(index->places, &index->capacity, index->count + 1, sizeof *index->places);
    index->places[index->count++] = (struct frame_place){
        offset, FRAME_HEAD_BYTES + frame->size, frame->count, frame->first_row, frame->last_row};
    index->cells += frame->count;
    index->bytes += FRAME_HEAD_BYTES + frame->size;
}

/* Indexes whole frames, and returns the offset that is reserved for them in the spill. */
static uint64_t reserve(struct frame_index *index, const struct buffer *frames) {
    uint64_t offset = spill_reserve(index->spill, frames->size);
    struct frame frame;
    for (size_t at = 0, head = 0; frame_next(frames, &at, &frame, index->name); head = at)
        frame_index_add(index, &frame, offset + head);
    return offset;
}

void frame_index_spill(void *index, struct buffer *frames) {
    if (frames->size)
        spill_write(((struct frame_index *)index)->spill, reserve(index, frames), frames->data,
                    frames->size);
    frames->size = 0;
}

struct spilling {
    struct frame_index *index;
    struct reader *reader;
    const bool *wanted;
    struct writer *copy;
};

struct batch {
    struct buffer frames;
    bool is_kept;
    uint64_t offset;
};

static bool has_wanted_row(const struct buffer *frames, const bool *wanted) {
    struct frame frame;
    for (size_t at = 0; frame_next(frames, &at, &frame, NULL);)
        if (memchr(wanted + frame.first_row, true, frame.last_row - frame.first_row + 1))
            return true;
    return false;
}

static bool take_batch(void *context, void *job) {
    const struct spilling *spilling = context;
    struct batch *batch = job;
    if (!reader_batch(spilling->reader, &batch->frames)) return false;
    batch->is_kept = !spilling->wanted || has_wanted_row(&batch->frames, spilling->wanted);
    if (batch->is_kept) batch->offset = reserve(spilling->index, &batch->frames);
    return true;
}

static void spill_batch(void *context, void *job, const struct worker *worker) {
    const struct spilling *spilling = context;
    const struct frame_index *index = spilling->index;
    const struct batch *batch = job;
    struct frame frame;
    for (size_t at = 0; frame_next(&batch->frames, &at, &frame, index->name);)
        if (spilling->copy)
            cells_check(worker->scratch, &frame, index->header, index->name);
        else
            frame_verify(&frame, index->name);
    if (batch->is_kept)
        spill_write(index->spill, batch->offset, batch->frames.data, batch->frames.size);
    progress_add(batch->frames.size);
}

static void copy_batch(void *context, void *job) {
    writer_send(((struct spilling *)context)->copy, &((struct batch *)job)->frames);
}

static void release_batch(void *job) { buffer_free(&((struct batch *)job)->frames); }

void frame_index_read(struct frame_index *index, struct reader *reader, unsigned threads,
                      const bool *wanted, struct writer *copy) {
    if (!index->spill) {
        struct frame frame;
        for (uint64_t offset; reader_next_frame(reader, &frame, &offset);)
            frame_index_add(index, &frame, offset);
        return;
    }
    pipeline_run(&(struct pipeline){
        .threads = (unsigned)min64(threads, copy ? 3 * MOST_THREADS : MOST_THREADS),
        .starts_alone = true,
        .scratch_size = copy ? sizeof(struct cells) : 0,
        .job_size = sizeof(struct batch),
        .context = &(struct spilling){index, reader, wanted, copy},
        .take = take_batch,
        .work = spill_batch,
        .give = copy ? copy_batch : NULL,
        .release = release_batch});
}

static struct frame_index open_index(struct reader *reader, const struct resources *resources,
                                     const bool *wanted, size_t memory_bytes) {
    struct frame_index index = {reader_header(reader), reader_name(reader),
                                .fd = reader_file(reader)};
    if (index.fd < 0) index.spill = spill_open(resources->temp_dir, memory_bytes);
    progress_phase("reading", "bytes", 0);
    frame_index_read(&index, reader, resources->threads, wanted, NULL);
    reader_finish(reader);
    return index;
}

struct frame_index frame_index_open(struct reader *reader, const struct resources *resources,
                                    const bool *wanted) {
    return open_index(reader, resources, wanted, 0);
}

struct frame_index frame_index_hold(struct reader *reader, const struct resources *resources,
                                    size_t memory_bytes) {
    return open_index(reader, resources, NULL, memory_bytes);
}

void frame_index_close(struct frame_index *index) {
    spill_close(index->spill);
    free(index->places);
}

size_t frame_index_find(const struct frame_index *index, uint32_t row) {
    size_t low = 0, high = index->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (index->places[middle].last_row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct frame frame_index_fetch(const struct frame_index *index, size_t i, struct buffer *scratch) {
    const struct frame_place *place = &index->places[i];
    size_t padded = place->size + FRAME_PADDING;
    const char *head = index->spill ? spill_view(index->spill, place->offset, padded) : NULL;
    if (head) return frame_parse(head, index->name);

    char *room = buffer_room(scratch, padded);
    if (index->spill)
        spill_read(index->spill, place->offset, room, place->size);
    else if (read_at(index->fd, index->name, room, place->size, place->offset) != place->size)
        fail_cut(index->name);
    struct frame frame = frame_parse(room, index->name);
    if (FRAME_HEAD_BYTES + frame.size != place->size || frame.count != place->count ||
        frame.first_row != place->first_row || frame.last_row != place->last_row)
        fail_damaged(index->name, "it changed while it was read");
    return frame;
}
