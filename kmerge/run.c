#include "kmerge/run.h"

#include "common/base/memory.h"
#include "common/format/reader.h"

#include <stdlib.h>

void run_note(struct run *run, const struct frame *frame, uint64_t offset) {
    run->frames = grow(run->frames, &run->capacity, run->frame_count + 1, sizeof *run->frames);
    run->frames[run->frame_count++] = (struct frame_note){
        frame->first_row, frame->last_row, frame->count, FRAME_HEAD_BYTES + frame->size, offset};
}

void run_note_all(struct run *run, const struct buffer *frames, uint64_t offset) {
    struct frame frame;
    for (size_t at = 0, head = 0; frame_next(frames, &at, &frame, run->name); head = at)
        run_note(run, &frame, offset + head);
}

size_t run_find(const struct run *run, uint32_t row) {
    size_t low = 0, high = run->frame_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (run->frames[middle].last_row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct frame run_frame(const struct run *run, size_t index, const struct store *store,
                       struct buffer *scratch) {
    const struct frame_note *note = &run->frames[index];
    if (run->fd != IN_STORE) {
        struct frame frame =
            frame_fetch(run->fd, run->name, note->offset, note->size - FRAME_HEAD_BYTES, scratch);
        if (frame.first_row != note->first_row || frame.last_row != note->last_row)
            fail_damaged(run->name, "it changed while it was read");
        return frame;
    }

    const char *head = store_view(store, note->offset, note->size + FRAME_PADDING);
    if (!head) {
        scratch->size = 0;
        store_read(store, note->offset, buffer_room(scratch, note->size + FRAME_PADDING),
                   note->size);
        head = scratch->data;
    }
    return frame_parse(head, run->name);
}

uint64_t run_bytes(const struct run *run) {
    if (!run->frame_count) return 0;
    const struct frame_note *last = &run->frames[run->frame_count - 1];
    return last->offset + last->size - run->frames[0].offset;
}

void run_discard(struct run *run, const struct store *store) {
    if (run->fd == IN_STORE && run->frame_count)
        store_discard(store, run->frames[0].offset, run_bytes(run));
    free(run->frames);
    *run = (struct run){0};
}
