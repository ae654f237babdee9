/* Fuzzes the stream reader, with checksums off. Whatever it accepts must keep the promises that the
 * programs rely on: ids and cells within bounds, cells in order, values above 0, floats finite. */
#include "common/base/memory.h"
#include "common/format/cell_frame.h"
#include "common/format/id_frame.h"
#include "common/format/vector_frame.h"
#include "common/matrix/frame_index.h"
#include "tests/fuzz/survive.h"

#include <math.h>

struct reading {
    bool skips;                /* hops from head to head, and fetches each frame */
    uint64_t items, next_cell; /* the latter is a row, among vectors */
};

static void check_ids(const struct frame *frame, const struct header *header) {
    uint32_t *ids = allocate(frame->count, sizeof *ids);
    ids_unpack(ids, frame, header->rows.count, "ids");
    for (uint32_t i = 0; i < frame->count; i++)
        REQUIRE(ids[i] < ID_FIRST_WORD + header->rows.count);
    free(ids);
}

static void check_cells(struct reading *reading, const struct frame *frame,
                        const struct header *header) {
    static struct cells cells;
    if (reading->skips) { /* the quick check must accept the same streams */
        cells_check(&cells, frame, header, "cells");
        return;
    }
    cells_unpack(&cells, frame, header, "cells");
    REQUIRE(cells.count == frame->count && cells.start[0] == 0);
    REQUIRE(cells.start[cells.row_count] == cells.count);
    for (uint32_t row = 0; row < cells.row_count; row++) {
        REQUIRE(cells.row[row] < header->rows.count && cells.start[row] < cells.start[row + 1]);
        for (uint32_t i = cells.start[row]; i < cells.start[row + 1]; i++) {
            uint64_t cell = (uint64_t)cells.row[row] << 32 | cells.column[i];
            REQUIRE(cell >= reading->next_cell && cells.column[i] < header_columns(header));
            REQUIRE(header->type == STREAM_SCORES ? isfinite(cells.score[i]) : cells.value[i] > 0);
            reading->next_cell = cell + 1;
        }
    }
    char scratch[MAX_LABEL_BYTES];
    REQUIRE(header_column_label(header, frame->last_column, scratch).size > 0);
}

static void check_vectors(struct reading *reading, const struct frame *frame,
                          const struct header *header) {
    static struct vectors vectors;
    vectors_unpack(&vectors, frame, header->dimensions, "vectors");
    REQUIRE(vectors.first_row == reading->next_cell && vectors.count == frame->count);
    REQUIRE(vectors.count <= header->rows.count - vectors.first_row);
    for (size_t i = 0; i < (size_t)vectors.count * header->dimensions; i++)
        REQUIRE(isfinite(vectors.values[i]));
    reading->next_cell += vectors.count;
}

static void check_frame(struct reading *reading, const struct frame *frame,
                        const struct header *header) {
    reading->items += frame->count;
    if (header->type == STREAM_IDS)
        check_ids(frame, header);
    else if (header->type == STREAM_VECTORS)
        check_vectors(reading, frame, header);
    else
        check_cells(reading, frame, header);
}

static void read_part(struct reading *reading, struct reader *reader, struct buffer *frames) {
    const char *name = reader_name(reader);
    struct frame frame;
    reading->next_cell = 0;
    struct frame_index index = {reader_header(reader), name, .fd = reader_file(reader)};
    if (reading->skips) frame_index_read(&index, reader, 1, NULL, NULL);
    for (size_t i = 0; i < index.count; i++) {
        frame = frame_index_fetch(&index, i, frames);
        check_frame(reading, &frame, reader_header(reader));
    }
    frame_index_close(&index);
    while (reader_batch(reader, frames))
        for (size_t at = 0; frame_next(frames, &at, &frame, name);)
            check_frame(reading, &frame, reader_header(reader));
}

static void read_streams(const char *path, void *reading) {
    struct reader *reader = reader_open(path, STREAM_ANY);
    struct buffer frames = {0};
    struct sums sums = {0};
    struct header first = {0};
    header_copy(&first, reader_header(reader));
    do {
        const struct header *header = reader_header(reader);
        REQUIRE(header->denominator > 0 || !(header->type & (STREAM_RUNS | STREAM_COUNTS)));
        header_require_match(header, path, &first, path);
        while (reader_next_part(reader, &sums)) read_part(reading, reader, &frames);
    } while (reader_next_stream(reader));
    header_free(&first);
    sums_free(&sums);
    buffer_free(&frames);
    reader_close(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct reading batches = {0}, hops = {.skips = true};
    bool is_sound = attempt(read_streams, &batches, AS_PIPE, bytes, size);
    REQUIRE(is_sound == attempt(read_streams, &hops, AS_FILE, bytes, size));
    REQUIRE(!is_sound || batches.items == hops.items);
    return 0;
}
