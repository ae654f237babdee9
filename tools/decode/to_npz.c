/* A CSR matrix as SciPy saves it: a ZIP archive of NumPy arrays. An array states its length ahead
 * of its items, so the cells are counted first, and then gone through once for each array. */
#include "common/base/memory.h"
#include "common/base/print_number.h"
#include "common/os/progress.h"
#include "tools/decode/formats.h"
#include "tools/decode/label.h"
#include "tools/decode/npy_head.h"
#include "tools/decode/zip_writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct npz {
    struct zip zip;
    const struct header *header;
    size_t index_bytes;           /* 4 or 8 */
    _Atomic uint32_t *row_length; /* a row may be split between threads */
};

static void begin_array(struct zip *zip, const char *name, const char *type, const char *shape) {
    char head[NPY_HEAD_BYTES];
    npy_head(head, type, shape);
    zip_begin_member(zip, name);
    zip_write(zip, head, sizeof head);
}

static void begin_vector(struct zip *zip, const char *name, const char *type, uint64_t length) {
    char shape[sizeof "(18446744073709551615,)"];
    (void)snprintf(shape, sizeof shape, "(%" PRIu64 ",)", length);
    begin_array(zip, name, type, shape);
}

static const char *index_type(const struct npz *npz) {
    return npz->index_bytes == sizeof(int32_t) ? "<i4" : "<i8";
}

static void write_result(void *context, struct scan_job *job) {
    zip_send(&((struct npz *)context)->zip, &job->result);
}

static void put_indices(void *context, struct scan_job *job, struct cells *cells) {
    struct npz *npz = context;
    for (uint32_t r = 0; r < cells->row_count; r++)
        npz->row_length[cells->row[r]] += cells->start[r + 1] - cells->start[r];

    size_t count = cells->count, size = count * npz->index_bytes;
    char *to = scan_room(job, size);
    if (npz->index_bytes == sizeof *cells->column)
        memcpy(to, cells->column, size);
    else
        for (size_t i = 0; i < count; i++) store64(to + i * sizeof(int64_t), cells->column[i]);
    scan_extend(job, to + size);
}

static void put_scores(void *context, struct scan_job *job, struct cells *cells) {
    (void)context;
    size_t size = cells->count * sizeof *cells->score;
    scan_extend(job, mempcpy(scan_room(job, size), cells->score, size));
}

static void put_counts(void *context, struct scan_job *job, struct cells *cells) {
    const struct npz *npz = context;
    uint64_t denominator = npz->header->denominator;
    size_t count = cells->count, size = count * sizeof(double);
    char *to = scan_room(job, size);
    for (size_t i = 0; i < count; i++) {
        double value = count_as_double(cells->value[i], denominator);
        memcpy(to + i * sizeof value, &value, sizeof value);
    }
    scan_extend(job, to + size);
}

static void write_cells(struct npz *npz, const struct frame_index *frames, unsigned threads) {
    struct visitor visitor = {npz, .cells = put_indices, .finish = write_result};
    progress_phase("converting", "bytes", 2 * frames->bytes);
    begin_vector(&npz->zip, "indices.npy", index_type(npz), frames->cells);
    scan_index(frames, threads, &visitor);
    zip_end_member(&npz->zip);

    bool scores = npz->header->type == STREAM_SCORES;
    visitor.cells = scores ? put_scores : put_counts;
    begin_vector(&npz->zip, "data.npy", scores ? "<f4" : "<f8", frames->cells);
    scan_index(frames, threads, &visitor);
    zip_end_member(&npz->zip);
}

static void write_row_starts(struct npz *npz) {
    uint32_t rows = npz->header->rows.count;
    struct buffer starts = {0};
    uint64_t start = 0;
    buffer_append(&starts, &start, npz->index_bytes);
    for (uint32_t row = 0; row < rows; row++) {
        start += npz->row_length[row];
        buffer_append(&starts, &start, npz->index_bytes);
    }
    begin_vector(&npz->zip, "indptr.npy", index_type(npz), (uint64_t)rows + 1);
    zip_send(&npz->zip, &starts);
    zip_end_member(&npz->zip);
    buffer_free(&starts);
}

static void write_form(struct zip *zip, uint32_t rows, uint32_t columns) {
    int64_t shape[] = {rows, columns};
    begin_vector(zip, "shape.npy", "<i8", 2);
    zip_write(zip, shape, sizeof shape);
    zip_end_member(zip);

    begin_array(zip, "format.npy", "|S3", "()");
    zip_write(zip, "csr", strlen("csr"));
    zip_end_member(zip);
}

/* Positional labels can be hundreds of times the size of the word list, so they are made twice
 * rather than held: once to measure them, with `zip` NULL. Returns their size. */
static uint64_t join_labels(struct zip *zip, const struct header *header, put_label *put,
                            uint32_t count) {
    struct buffer text = {0};
    uint64_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        char *at = put(buffer_room(&text, LABEL_ROOM + 1), header, i, false);
        bool last = i + 1 == count;
        if (!last) *at++ = '\n';
        text.size = (size_t)(at - text.data);
        if (text.size >= MIB || last) {
            if (zip) zip_write(zip, text.data, text.size);
            size += text.size;
            text.size = 0;
        }
    }
    buffer_free(&text);
    return size;
}

static void write_labels(struct npz *npz, const char *name, put_label *put, uint32_t count) {
    begin_vector(&npz->zip, name, "|u1", join_labels(NULL, npz->header, put, count));
    join_labels(&npz->zip, npz->header, put, count);
    zip_end_member(&npz->zip);
}

void write_npz_within(struct decoder *decoder, uint64_t narrow_limit) {
    const struct header *header = reader_header(decoder->reader);
    uint32_t rows = header->rows.count, columns = header_columns(header);
    reader_next_part(decoder->reader, NULL);
    struct frame_index frames = frame_index_open(decoder->reader, decoder->resources, NULL);
    decoder->cells = frames.cells;

    bool narrow = max64(frames.cells, max64(rows, columns)) <= narrow_limit;
    struct npz npz = {.zip.output = decoder->output,
                      .header = header,
                      .index_bytes = narrow ? sizeof(int32_t) : sizeof(int64_t),
                      .row_length = allocate_zeroed(rows, sizeof *npz.row_length)};
    write_form(&npz.zip, rows, columns);
    write_cells(&npz, &frames, decoder->resources->threads);
    frame_index_close(&frames);
    write_row_starts(&npz);
    write_labels(&npz, "rows.npy", put_row, rows);
    write_labels(&npz, "columns.npy", put_column, columns);
    zip_finish(&npz.zip);
    free((void *)npz.row_length);
}

void write_npz(struct decoder *decoder) {
    output_refuse_terminal(decoder->output);
    write_npz_within(decoder, INT32_MAX);
}
