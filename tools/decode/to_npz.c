/* A CSR matrix as NumPy arrays, either in a ZIP archive as SciPy saves it, or one after another. An
 * array states its length ahead of its items, so the cells are counted first, and then gone through
 * once for each array. */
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
    struct output *output;
    struct zip *zip; /* NULL if the arrays are in no archive */
    const struct header *header;
    size_t index_bytes;           /* 4 or 8 */
    _Atomic uint32_t *row_length; /* a row may be split between threads */
};

static void write_bytes(struct npz *npz, const void *bytes, size_t size) {
    if (npz->zip)
        zip_write(npz->zip, bytes, size);
    else
        output_write(npz->output, bytes, size);
}

static void send_bytes(struct npz *npz, struct buffer *bytes) {
    if (npz->zip)
        zip_send(npz->zip, bytes);
    else
        output_send(npz->output, bytes);
}

static void begin_array(struct npz *npz, const char *name, const char *type, const char *shape) {
    char head[NPY_HEAD_BYTES];
    npy_head(head, type, shape);
    if (npz->zip) zip_begin_member(npz->zip, name);
    write_bytes(npz, head, sizeof head);
}

static void end_array(struct npz *npz) {
    if (npz->zip) zip_end_member(npz->zip);
}

static void begin_vector(struct npz *npz, const char *name, const char *type, uint64_t length) {
    char shape[sizeof "(18446744073709551615,)"];
    (void)snprintf(shape, sizeof shape, "(%" PRIu64 ",)", length);
    begin_array(npz, name, type, shape);
}

static const char *index_type(const struct npz *npz) {
    return npz->index_bytes == sizeof(int32_t) ? "<i4" : "<i8";
}

static void write_result(void *context, struct scan_job *job) { send_bytes(context, &job->result); }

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
    begin_vector(npz, "indices.npy", index_type(npz), frames->cells);
    scan_index(frames, threads, &visitor);
    end_array(npz);

    bool scores = npz->header->type == STREAM_SCORES;
    visitor.cells = scores ? put_scores : put_counts;
    begin_vector(npz, "data.npy", scores ? "<f4" : "<f8", frames->cells);
    scan_index(frames, threads, &visitor);
    end_array(npz);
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
    begin_vector(npz, "indptr.npy", index_type(npz), (uint64_t)rows + 1);
    send_bytes(npz, &starts);
    end_array(npz);
    buffer_free(&starts);
}

static void write_form(struct npz *npz, uint32_t rows, uint32_t columns) {
    int64_t shape[] = {rows, columns};
    begin_vector(npz, "shape.npy", "<i8", 2);
    write_bytes(npz, shape, sizeof shape);
    end_array(npz);
    if (!npz->zip) return;

    begin_array(npz, "format.npy", "|S3", "()");
    write_bytes(npz, "csr", strlen("csr"));
    end_array(npz);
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
    begin_vector(npz, name, "|u1", join_labels(NULL, npz->header, put, count));
    join_labels(npz->zip, npz->header, put, count);
    end_array(npz);
}

static void write_arrays(struct decoder *decoder, struct zip *zip, uint64_t narrow_limit) {
    output_refuse_terminal(decoder->output);
    const struct header *header = reader_header(decoder->reader);
    uint32_t rows = header->rows.count, columns = header_columns(header);
    reader_next_part(decoder->reader, NULL);
    struct frame_index frames = frame_index_open(decoder->reader, decoder->resources, NULL);
    decoder->cells = frames.cells;

    bool narrow = max64(frames.cells, max64(rows, columns)) <= narrow_limit;
    struct npz npz = {.output = decoder->output,
                      .zip = zip,
                      .header = header,
                      .index_bytes = narrow ? sizeof(int32_t) : sizeof(int64_t),
                      .row_length = allocate_zeroed(rows, sizeof *npz.row_length)};
    write_form(&npz, rows, columns);
    write_cells(&npz, &frames, decoder->resources->threads);
    frame_index_close(&frames);
    write_row_starts(&npz);
    if (zip) {
        write_labels(&npz, "rows.npy", put_row, rows);
        write_labels(&npz, "columns.npy", put_column, columns);
        zip_finish(zip);
    }
    free((void *)npz.row_length);
}

void write_npz_within(struct decoder *decoder, uint64_t narrow_limit) {
    write_arrays(decoder, &(struct zip){.output = decoder->output}, narrow_limit);
}

void write_npz(struct decoder *decoder) { write_npz_within(decoder, INT32_MAX); }
void write_csr(struct decoder *decoder) { write_arrays(decoder, NULL, INT32_MAX); }
