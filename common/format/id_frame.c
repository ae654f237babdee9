#include "common/format/id_frame.h"

#include "common/base/simd.h"
#include "common/format/bitpack.h"

void ids_pack(struct buffer *out, const uint32_t *ids, size_t count) {
    for (size_t at = 0; at < count; at += FRAME_ITEMS) {
        uint32_t items = (uint32_t)min64(count - at, FRAME_ITEMS);
        char *payload = frame_begin(out, bitpack_bound(items, sizeof *ids));
        uint32_t size = (uint32_t)(bitpack32(payload, ids + at, items) - payload);
        frame_end(out, (struct frame){.tag = TAG_IDS, .size = size, .count = items});
    }
}

SPECIALISED uint32_t highest(const uint32_t *ids, size_t count) {
    uint32_t id = 0;
    for (size_t i = 0; i < count; i++) id = ids[i] > id ? ids[i] : id;
    return id;
}

IN_TWO_FORMS(uint32_t, highest, (const uint32_t *ids, size_t count), (ids, count))

void ids_unpack(uint32_t *ids, const struct frame *frame, uint32_t words, const char *name) {
    frame_verify(frame, name);
    const char *end = frame->payload + frame->size;
    if (bitunpack32(ids, frame->count, frame->payload, end) != end)
        fail_damaged(name, "a frame of ids is malformed");
    if (FASTEST(highest)(ids, frame->count) > words + (ID_FIRST_WORD - 1))
        fail_damaged(name, "a token has no word");
}
