#include "tools/nearest/row_file.h"

#include "common/base/memory.h"
#include "common/os/progress.h"

#include <stdlib.h>

static bool is_wanted(const struct frame *frame, const bool *wanted) {
    if (!wanted) return true;
    for (uint32_t row = frame->first_row; row <= frame->last_row; row++)
        if (wanted[row]) return true;
    return false;
}

static void note_frame(struct row_file *file, const struct frame *frame, uint64_t offset) {
    file->frames = grow(file->frames, &file->capacity, file->frame_count + 1, sizeof *file->frames);
    file->frames[file->frame_count++] =
        (struct frame_place){offset, frame->size, frame->first_row, frame->last_row};
    file->cells += frame->count;
}

static void index_file(struct row_file *file, struct reader *reader, const bool *wanted) {
    struct frame frame;
    for (uint64_t offset; reader_skip(reader, &frame, &offset);)
        if (is_wanted(&frame, wanted)) note_frame(file, &frame, offset);
}

static void copy_pipe(struct row_file *file, struct reader *reader, const bool *wanted,
                      const char *temp_dir) {
    file->copy = temp_open(temp_dir);
    file->fd = file->copy.fd;
    struct buffer frames = {0};
    uint64_t offset = 0;
    progress_phase("reading", "bytes", 0);
    while (reader_batch(reader, &frames)) {
        progress_add(frames.size);
        struct frame frame;
        for (size_t at = 0; frame_next(&frames, &at, &frame, file->name);) {
            if (!is_wanted(&frame, wanted)) {
                frame_verify(&frame, file->name);
                continue;
            }
            size_t size = FRAME_HEAD_BYTES + (size_t)frame.size;
            temp_write(file->copy, frame.payload - FRAME_HEAD_BYTES, size, offset);
            note_frame(file, &frame, offset);
            offset += size;
        }
    }
    buffer_free(&frames);
}

void row_file_open(struct row_file *file, struct reader *reader, const bool *wanted,
                   const char *temp_dir) {
    *file = (struct row_file){
        .header = reader_header(reader), .name = reader_name(reader), .fd = reader_file(reader)};
    reader_next_part(reader, NULL);
    if (file->fd >= 0)
        index_file(file, reader, wanted);
    else
        copy_pipe(file, reader, wanted, temp_dir);
    reader_finish(reader);
}

void row_file_close(struct row_file *file) {
    if (file->copy.dir) temp_close(file->copy);
    free(file->frames);
}

struct row_cursor {
    const struct row_file *file;
    uint32_t first, end;
    size_t frame; /* that the next piece is in */
    uint32_t at;  /* the next piece's place among that frame's rows */
    size_t held;  /* the frame in `cells`, or SIZE_MAX */
    struct buffer bytes;
    struct cells cells;
};

struct row_cursor *row_cursor_new(const struct row_file *file) {
    struct row_cursor *cursor = allocate_zeroed(1, sizeof *cursor);
    cursor->file = file;
    cursor->held = SIZE_MAX;
    return cursor;
}

void row_cursor_free(struct row_cursor *cursor) {
    buffer_free(&cursor->bytes);
    free(cursor);
}

void row_cursor_seek(struct row_cursor *cursor, uint32_t first, uint32_t end) {
    size_t low = 0, high = cursor->file->frame_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (cursor->file->frames[middle].last_row < first)
            low = middle + 1;
        else
            high = middle;
    }
    cursor->first = first;
    cursor->end = end;
    cursor->frame = low;
    cursor->at = 0;
}

static void hold_frame(struct row_cursor *cursor) {
    if (cursor->held == cursor->frame) return;
    const struct row_file *file = cursor->file;
    const struct frame_place *place = &file->frames[cursor->frame];
    struct frame frame =
        frame_fetch(file->fd, file->name, place->offset, place->size, &cursor->bytes);
    cells_unpack(&cursor->cells, &frame, file->header, file->name);
    cursor->held = cursor->frame;
}

bool row_cursor_next(struct row_cursor *cursor, struct piece *piece) {
    const struct row_file *file = cursor->file;
    const struct cells *cells = &cursor->cells;
    for (; cursor->frame < file->frame_count; cursor->frame++, cursor->at = 0) {
        if (file->frames[cursor->frame].first_row >= cursor->end) return false;
        hold_frame(cursor);
        while (cursor->at < cells->row_count && cells->row[cursor->at] < cursor->first)
            cursor->at++;
        if (cursor->at == cells->row_count) continue;
        if (cells->row[cursor->at] >= cursor->end) return false;

        uint32_t at = cursor->at++, start = cells->start[at];
        bool scores = file->header->type == STREAM_SCORES;
        *piece = (struct piece){.row = cells->row[at],
                                .count = cells->start[at + 1] - start,
                                .columns = cells->column + start,
                                .values = scores ? NULL : cells->value + start,
                                .scores = scores ? cells->score + start : NULL};
        return true;
    }
    return false;
}
