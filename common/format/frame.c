#include "common/format/frame.h"

#include "common/base/bytes.h"
#include "common/base/xxh3.h"
#include "common/format/checksum.h"

enum { AT_HEAD_CHECK = FRAME_HEAD_BYTES - sizeof(uint32_t) };
_Static_assert(offsetof(struct frame, last_column) + sizeof(uint32_t) == AT_HEAD_CHECK, "no gaps");

char *frame_begin(struct buffer *out, size_t most) {
    return buffer_room(out, FRAME_HEAD_BYTES + most) + FRAME_HEAD_BYTES;
}

void frame_end(struct buffer *out, struct frame frame) {
    char *head = out->data + out->size;
    frame.checksum = checksum(head + FRAME_HEAD_BYTES, frame.size);
    memcpy(head, &frame, AT_HEAD_CHECK);
    store32(head + AT_HEAD_CHECK, (uint32_t)XXH3_64bits(head, AT_HEAD_CHECK));
    out->size += FRAME_HEAD_BYTES + frame.size;
}

static bool differ(uint64_t stored, uint64_t computed) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    stored = computed; /* a fuzzer cannot forge checksums, but must get past them */
#endif
    return stored != computed;
}

struct frame frame_parse(const char *head, const char *name) {
    if (differ(load32(head + AT_HEAD_CHECK), (uint32_t)XXH3_64bits(head, AT_HEAD_CHECK)))
        fail_damaged(name, "a frame's head fails its checksum");
    struct frame frame = {.payload = head + FRAME_HEAD_BYTES};
    memcpy(&frame, head, AT_HEAD_CHECK);
    if (frame.size > FRAME_MAX_BYTES || frame.count > FRAME_ITEMS)
        fail_damaged(name, "a frame claims to be larger than any can be");
    return frame;
}

bool frame_next(const struct buffer *frames, size_t *at, struct frame *frame, const char *name) {
    if (*at >= frames->size) return false;
    *frame = frame_parse(frames->data + *at, name);
    *at += FRAME_HEAD_BYTES + frame->size;
    return true;
}

void frame_copy(struct buffer *out, const struct frame *frame) {
    frame_begin(out, frame->size + FRAME_PADDING);
    buffer_append(out, frame->payload - FRAME_HEAD_BYTES, FRAME_HEAD_BYTES + frame->size);
}

void frame_verify(const struct frame *frame, const char *name) {
    if (differ(frame->checksum, checksum(frame->payload, frame->size)))
        fail_damaged(name, "a frame fails its checksum");
}

uint64_t frame_chain(uint64_t chain, const struct frame *frame) {
    char link[sizeof chain + AT_HEAD_CHECK];
    store64(link, chain);
    memcpy(link + sizeof chain, frame, AT_HEAD_CHECK);
    return XXH3_64bits(link, sizeof link);
}

void frame_verify_chain(uint64_t stored, uint64_t chain, const char *name) {
    if (differ(stored, chain)) fail_damaged(name, "a frame was lost, repeated or moved");
}

void fail_cut(const char *name) {
    fail(name, "the stream is cut short; see why the program that wrote it stopped, or why the "
               "copy failed, and make it again");
}

void fail_damaged(const char *name, const char *what) {
    fail(name, "the stream is damaged: %s; make it again, or restore it from a copy", what);
}
