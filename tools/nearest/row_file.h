/* Counts or scores whose rows can be read in any order, on any thread. */
#ifndef COOC_NEAREST_ROW_FILE_H
#define COOC_NEAREST_ROW_FILE_H

#include "common/format/cell_frame.h"
#include "common/format/reader.h"
#include "common/os/file.h"

struct frame_place {
    uint64_t offset;
    uint32_t size; /* of the payload */
    uint32_t first_row, last_row;
};

/* Borrows the reader; owns the rest. */
struct row_file {
    const struct header *header;
    const char *name;
    int fd;
    struct temp_file copy; /* of a pipe's frames; `dir` is NULL while there is none */
    struct frame_place *frames;
    size_t frame_count, capacity;
    uint64_t cells;
};

/* Reads the stream to its end, noting where its frames lie. A regular file's cells are passed
 * over. A pipe's are copied to `temp_dir`. If `wanted` is not NULL, it has a flag for each row, and
 * only frames with such rows are kept. */
void row_file_open(struct row_file *file, struct reader *reader, const bool *wanted,
                   const char *temp_dir);
void row_file_close(struct row_file *file);

static inline size_t row_file_bytes(const struct row_file *file) {
    return file->frame_count * sizeof *file->frames;
}

/* As much of a row as one frame holds. It lies in the cursor. */
struct piece {
    uint32_t row;
    size_t count;
    const uint32_t *columns;
    const uint64_t *values; /* of counts; else NULL */
    const float *scores;    /* of scores; else NULL */
};

/* One thread's place in the file. */
struct row_cursor;
#define ROW_CURSOR_BYTES (sizeof(struct cells) + FRAME_MAX_BYTES)

struct row_cursor *row_cursor_new(const struct row_file *file);
void row_cursor_free(struct row_cursor *cursor);

/* After a seek, row_cursor_next() gives the pieces of the rows from `first` up to `end`. */
void row_cursor_seek(struct row_cursor *cursor, uint32_t first, uint32_t end);
bool row_cursor_next(struct row_cursor *cursor, struct piece *piece);

/* Counts are left over their denominator, which no cosine depends on. */
static inline double piece_value(const struct piece *piece, size_t i) {
    return piece->scores ? piece->scores[i] : (double)piece->values[i];
}

#endif
