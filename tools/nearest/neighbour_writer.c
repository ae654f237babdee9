#include "tools/nearest/neighbour_writer.h"

#include "common/base/memory.h"
#include "common/base/quote.h"
#include "common/format/cell_frame.h"

#include <stdlib.h>

struct neighbour_writer {
    struct writer *writer;
    struct header header;
    const char *name;
    struct cells cells;
    struct buffer frames;
    uint32_t empty_rows, first_empty_row;
};

struct neighbour_writer *neighbour_writer_open(struct writer *writer, const struct reader *reader,
                                               size_t top) {
    struct neighbour_writer *self = allocate_zeroed(1, sizeof *self);
    self->writer = writer;
    self->name = reader_name(reader);

    /* The input's settings are left out, since they describe other columns. */
    const struct header *input = reader_header(reader);
    words_copy(&self->header.rows, &input->rows);
    self->header.frequencies = (struct frequencies){.are_known = input->frequencies.are_known,
                                                    .tokens = input->frequencies.tokens};
    sum_list_copy(&self->header.frequencies.rows, &input->frequencies.rows);
    header_set(&self->header, "measure", "cosine");
    header_set(&self->header, "top", "%zu", top);
    writer_header(writer, &self->header);
    return self;
}

static int by_id(const void *a, const void *b) {
    uint32_t x = top_id(*(const top_entry *)a), y = top_id(*(const top_entry *)b);
    return (x > y) - (x < y);
}

void write_neighbours(void *context, uint32_t row, struct top_k *best) {
    struct neighbour_writer *self = context;
    if (!best && !self->empty_rows++) self->first_empty_row = row;
    if (!best || !best->count) return;
    top_k_prune(best);
    qsort(best->entries, best->count, sizeof *best->entries, by_id);
    for (size_t i = 0; i < best->count; i++)
        cells_add_score(&self->frames, &self->cells, row, top_id(best->entries[i]),
                        (float)cosine_of_rank(top_rank(best->entries[i])));
    if (self->frames.size) writer_send(self->writer, &self->frames);
}

uint64_t neighbour_writer_close(struct neighbour_writer *self) {
    cells_pack(&self->frames, &self->cells, STREAM_SCORES);
    if (self->frames.size) writer_send(self->writer, &self->frames);
    uint64_t cells = writer_close(self->writer);
    if (self->empty_rows)
        warning(self->name, "%u word%s got no neighbours, having only zeros; the first is '%.*s'",
                self->empty_rows, plural(self->empty_rows),
                QUOTED(words_at(&self->header.rows, self->first_empty_row)));
    buffer_free(&self->frames);
    header_free(&self->header);
    free(self);
    return cells;
}
