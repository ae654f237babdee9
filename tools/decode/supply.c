#include "tools/decode/supply.h"

#include "common/base/memory.h"
#include "common/os/progress.h"

#include <stdlib.h>

struct supply supply_open(struct reader *reader) {
    progress_phase("reading", "bytes", reader_size(reader));
    return (struct supply){.reader = reader, .fd = reader_file(reader), .spool.fd = -1};
}

void supply_close(struct supply *supply) {
    if (supply->spool.fd >= 0) temp_close(supply->spool);
    buffer_free(&supply->batch);
    free(supply->places);
}

static void remember(struct supply *supply, uint64_t offset, const struct frame *frame) {
    supply->places = grow(supply->places, &supply->place_capacity, supply->place_count + 1,
                          sizeof *supply->places);
    supply->places[supply->place_count++] = (struct place){offset, frame->size};
    supply->kept_bytes += FRAME_HEAD_BYTES + (uint64_t)frame->size;
}

static uint64_t keep_in_place(struct supply *supply) {
    uint64_t cells = 0, offset;
    for (struct frame frame; reader_skip(supply->reader, &frame, &offset); cells += frame.count)
        remember(supply, offset, &frame);
    return cells;
}

static uint64_t keep_in_spool(struct supply *supply, const char *temp_dir) {
    supply->spool = temp_open(temp_dir);
    supply->fd = supply->spool.fd;
    uint64_t cells = 0, spooled = 0;
    while (reader_batch(supply->reader, &supply->batch)) {
        struct frame frame;
        for (size_t at = 0; frame_next(&supply->batch, &at, &frame, reader_name(supply->reader));) {
            remember(supply, spooled + at - FRAME_HEAD_BYTES - frame.size, &frame);
            cells += frame.count;
        }
        temp_write(supply->spool, supply->batch.data, supply->batch.size, spooled);
        spooled += supply->batch.size;
        progress_add(supply->batch.size);
    }
    return cells;
}

uint64_t supply_keep(struct supply *supply, const char *temp_dir) {
    uint64_t cells = supply->fd >= 0 ? keep_in_place(supply) : keep_in_spool(supply, temp_dir);
    reader_finish(supply->reader);
    supply->kept = true;
    return cells;
}

void supply_start(struct supply *supply) {
    if (supply->kept) progress_phase("converting", "bytes", supply->kept_bytes);
    supply->ended = false;
    supply->batch.size = supply->batch_at = supply->next_place = 0;
}

static bool next_from_pipe(struct supply *supply, struct buffer *bytes, struct place *place) {
    struct frame frame;
    while (!frame_next(&supply->batch, &supply->batch_at, &frame, reader_name(supply->reader))) {
        if (!reader_batch(supply->reader, &supply->batch)) return false;
        supply->batch_at = 0;
    }
    *place = (struct place){bytes->size, frame.size};
    buffer_append(bytes, frame.payload - FRAME_HEAD_BYTES, FRAME_HEAD_BYTES + (size_t)frame.size);
    (void)buffer_room(bytes, FRAME_PADDING);
    return true;
}

static bool next_frame(struct supply *supply, struct buffer *bytes, struct place *place) {
    if (supply->kept) {
        if (supply->next_place == supply->place_count) return false;
        *place = supply->places[supply->next_place++];
        return true;
    }
    if (supply->fd < 0) return next_from_pipe(supply, bytes, place);
    struct frame frame;
    if (!reader_skip(supply->reader, &frame, &place->offset)) return false;
    place->size = frame.size;
    return true;
}

bool supply_take(struct supply *supply, struct load *load) {
    load->count = load->bytes.size = 0;
    while (!supply->ended && load->count < LOAD_FRAMES) {
        struct place *place = &load->places[load->count];
        supply->ended = !next_frame(supply, &load->bytes, place);
        if (supply->ended) break;
        load->count++;
        progress_add(FRAME_HEAD_BYTES + (uint64_t)place->size);
    }
    return load->count > 0;
}

struct frame supply_frame(const struct supply *supply, struct load *load, size_t index) {
    const char *name = reader_name(supply->reader);
    struct place place = load->places[index];
    if (supply->fd >= 0)
        return frame_fetch(supply->fd, name, place.offset, place.size, &load->bytes);
    return frame_parse(load->bytes.data + place.offset, name);
}
