#include "pairs/id_ring.h"

#include "common/format/reader.h"

#include <sys/mman.h>

static size_t array_bytes(const struct id_ring *ring) {
    return (ring->room + 2 * ring->reach + BATCH_ITEMS) * sizeof *ring->ids;
}

struct id_ring id_ring_open(size_t room, size_t front, size_t reach) {
    struct id_ring ring = {.room = room,
                           .front = front,
                           .reach = reach,
                           .given_end = reach,
                           .filled_end = reach,
                           .claimed_end = reach};
    ring.ids = pages_map(array_bytes(&ring));
    return ring;
}

void id_ring_close(struct id_ring *ring) { pages_unmap(ring->ids, array_bytes(ring)); }

struct pages id_ring_front(const struct id_ring *ring) {
    return (struct pages){ring->ids, min64(ring->front * sizeof *ring->ids, array_bytes(ring))};
}

void id_ring_shrink(const struct id_ring *ring) {
    size_t kept = divide_up(id_ring_front(ring).bytes, HUGE_PAGE) * HUGE_PAGE;
    if (kept < array_bytes(ring))
        madvise((char *)ring->ids + kept, array_bytes(ring) - kept, MADV_DONTNEED);
}

static bool writer_is_ahead(const struct id_ring *ring) {
    return ring->write_origin != ring->read_origin;
}

/* A lap that fills the array ends after a multiple of `room` ids, so that segments of that size do
 * not depend on the batches' sizes. A lap ends sooner if it has passed the front and two thirds of
 * the front are free: the writer can then go on there without waiting. */
static void end_lap_if_due(struct id_ring *ring, size_t count) {
    size_t place = ring->claimed_end - ring->write_origin;
    size_t length = place - min64(place, 2 * ring->reach);
    size_t rooms = length / ring->room;
    if (rooms)
        length = rooms * ring->room;
    else if (place + count <= ring->front ||
             ring->needed_start - ring->read_origin < ring->front / 3 * 2)
        return;
    ring->write_origin += length;
    ring->carried_ids = place - length;
}

uint32_t *id_ring_claim(struct id_ring *ring, size_t count) {
    if (!writer_is_ahead(ring)) end_lap_if_due(ring, count);
    size_t place = ring->claimed_end - ring->write_origin;
    if (writer_is_ahead(ring) &&
        place + count > min64(ring->needed_start, ring->write_origin) - ring->read_origin)
        return NULL;
    ring->claimed_end += count;
    return ring->ids + place;
}

void id_ring_publish(struct id_ring *ring, size_t count, bool ended) {
    ring->filled_end += count;
    ring->ended = ended;
}

static bool lap_is_ready(const struct id_ring *ring) {
    return writer_is_ahead(ring) && ring->filled_end >= ring->write_origin + ring->carried_ids;
}

bool id_ring_release(struct id_ring *ring) {
    bool frees_some = ring->needed_start < ring->given_end - ring->reach;
    ring->needed_start = ring->given_end - ring->reach;
    if (ring->needed_start < ring->write_origin || !lap_is_ready(ring)) return frees_some;
    memmove(ring->ids, ring->ids + (ring->write_origin - ring->read_origin),
            ring->carried_ids * sizeof *ring->ids);
    ring->read_origin = ring->write_origin;
    return true;
}

/* Counts the ids left in the reader's lap whose neighbours on the right have arrived. */
static size_t available(const struct id_ring *ring) {
    uint64_t end = ring->filled_end - ring->reach;
    if (writer_is_ahead(ring)) end = min64(end, ring->write_origin + ring->reach);
    return end - min64(end, ring->given_end);
}

bool id_ring_can_give(const struct id_ring *ring, size_t count) {
    return available(ring) >= count || lap_is_ready(ring) || ring->ended;
}

struct segment id_ring_give(struct id_ring *ring, size_t most) {
    struct segment segment = {ring->ids + (ring->given_end - ring->read_origin),
                              min64(available(ring), most)};
    ring->given_end += segment.count;
    return segment;
}

uint64_t id_ring_position(const struct id_ring *ring, const uint32_t *id) {
    return ring->read_origin + (size_t)(id - ring->ids);
}
