#include "common/format/writer.h"

#include "common/base/memory.h"
#include "common/format/header_codec.h"
#include "common/format/preview.h"
#include "common/format/vector_frame.h"
#include "common/os/draft.h"

#include <stdlib.h>

struct writer {
    struct output *output;
    enum stream_type type;
    const struct header *header;
    struct buffer section; /* the frame being made */
    struct stream_totals totals;
    struct buffer first_frames; /* of cells or vectors, for a preview */
};

struct writer *writer_open(struct output *output, enum stream_type type) {
    struct writer *writer = allocate_zeroed(1, sizeof *writer);
    writer->output = output;
    writer->type = type;
    if (type & (STREAM_IDS | STREAM_RUNS)) output_refuse_terminal(writer->output);
    return writer;
}

struct output *writer_output(const struct writer *writer) {
    return writer->output;
}

void writer_take_back(struct writer *writer) {
    draft_take_back();
    writer->totals = (struct stream_totals){0};
}

static bool previews(const struct writer *writer) { return output_is_terminal(writer->output); }

static void note_frames(struct writer *writer, const struct buffer *frames) {
    struct frame frame;
    for (size_t at = 0; frame_next(frames, &at, &frame, NULL);) {
        writer->totals.chain = frame_chain(writer->totals.chain, &frame);
        if (frame.tag != TAG_IDS && frame.tag != TAG_CELLS && frame.tag != TAG_VECTORS) continue;
        if (previews(writer) && writer->totals.items < PREVIEW_LINES)
            frame_copy(&writer->first_frames, &frame);
        writer->totals.items += frame.count;
    }
}

static void write_section(struct writer *writer) {
    note_frames(writer, &writer->section);
    if (!previews(writer)) output_write(writer->output, writer->section.data, writer->section.size);
    writer->section.size = 0;
}

static void write_labels(struct writer *writer, enum tag tag, const struct words *words) {
    uint32_t next = 0;
    do {
        next = labels_pack(&writer->section, tag, words, next);
        write_section(writer);
    } while (next < words->count);
}

static void write_number(struct writer *writer, enum tag tag, uint128 number, uint32_t size) {
    memcpy(frame_begin(&writer->section, size), &number, size);
    frame_end(&writer->section, (struct frame){.tag = tag, .size = size});
    write_section(writer);
}

static void write_list(struct writer *writer, enum tag tag, const struct sum_list *list) {
    for (uint32_t next = 0; next < list->count;) {
        next = sums_pack(&writer->section, tag, list, next);
        write_section(writer);
    }
}

void writer_frequencies(struct writer *writer, const struct frequencies *frequencies) {
    write_number(writer, TAG_TOKENS, frequencies->tokens, sizeof(uint64_t));
    write_list(writer, TAG_ROW_FREQUENCIES, &frequencies->rows);
    if (writer->header->own_contexts)
        write_list(writer, TAG_CONTEXT_FREQUENCIES, &frequencies->contexts);
}

void writer_header(struct writer *writer, const struct header *header) {
    char preamble[PREAMBLE_BYTES] = STREAM_MAGIC;
    store32(preamble + MAGIC_BYTES, stream_version(header, writer->type));
    if (!previews(writer)) output_write(writer->output, preamble, sizeof preamble);

    writer->header = header;
    settings_pack(&writer->section, writer->type, header);
    write_labels(writer, TAG_ROW_WORDS, &header->rows);
    if (header->own_contexts) write_labels(writer, TAG_CONTEXT_WORDS, &header->contexts);
    if (header->singular_values) {
        singular_values_pack(&writer->section, header);
        write_section(writer);
    }
    if (header->frequencies.are_known && writer->type != STREAM_RUNS)
        writer_frequencies(writer, &header->frequencies);
}

void writer_sums(struct writer *writer, const struct sums *sums) {
    bool has_windows = writer->header->is_boolean;
    if (has_full_sums(writer->header)) {
        write_number(writer, TAG_FULL_TOTAL, sums->full_total, sizeof sums->full_total);
        write_list(writer, TAG_FULL_ROW_SUMS, &sums->full_rows);
        write_list(writer, TAG_FULL_COLUMN_SUMS, &sums->full_columns);
    }
    write_number(writer, TAG_MATRIX, sums->windows, has_windows ? sizeof(uint64_t) : 0);
    write_list(writer, TAG_ROW_SUMS, &sums->rows);
    write_list(writer, TAG_COLUMN_SUMS, &sums->columns);
    if (has_windows) write_list(writer, TAG_DIAGONAL, &sums->diagonal);
    writer->totals.sum += sum_list_total(&sums->rows);
}

void writer_send(struct writer *writer, struct buffer *frames) {
    note_frames(writer, frames);
    if (previews(writer))
        frames->size = 0;
    else
        output_send(writer->output, frames);
}

uint64_t writer_close(struct writer *writer) {
    uint64_t items = writer->totals.items;
    memcpy(frame_begin(&writer->section, sizeof writer->totals), &writer->totals,
           sizeof writer->totals);
    frame_end(&writer->section, (struct frame){.tag = TAG_END, .size = sizeof writer->totals});
    write_section(writer);
    if (previews(writer))
        preview_show(writer->output, writer->header, writer->type, &writer->first_frames, items);

    output_close(writer->output);
    buffer_free(&writer->section);
    buffer_free(&writer->first_frames);
    free(writer);
    return items;
}
