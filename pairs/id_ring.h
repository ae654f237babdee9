/* The array that ids pass through, from the threads that unpack them to the back end. It is a ring
 * whose laps differ in length, so that pages are used again and not zeroed anew. Each lap starts
 * with a copy of the end of the one before: a segment and its neighbours always lie together.
 *
 * It has no lock of its own, and never waits. */
#ifndef COOC_PAIRS_ID_RING_H
#define COOC_PAIRS_ID_RING_H

#include "pairs/backend.h"

/* The 64-bit fields are positions in the whole input, which is taken to start with a reach of
 * breaks. They only ever grow. */
struct id_ring {
    uint32_t *ids;
    size_t room, front, reach;
    uint64_t needed_start;              /* earlier ids are no longer needed, even as neighbours */
    uint64_t given_end;                 /* the end of the last segment */
    uint64_t filled_end;                /* the end of the ids that have been unpacked */
    uint64_t claimed_end;               /* the end of those that are being unpacked */
    uint64_t read_origin, write_origin; /* of ids[0]; they differ if the writer is a lap ahead */
    size_t carried_ids;                 /* how many the writer's lap repeats from the one before */
    bool ended;
};

/* It takes four bytes for each of `room` ids, BATCH_ITEMS more, and twice the reach. While the
 * back end keeps up, a lap has about `front` ids. */
struct id_ring id_ring_open(size_t room, size_t front, size_t reach);
void id_ring_close(struct id_ring *ring);

/* Where the ids lie while the back end keeps up. */
struct pages id_ring_front(const struct id_ring *ring);

/* Once all has been given: frees the pages beyond the front. */
void id_ring_shrink(const struct id_ring *ring);

/* Where to put the next ids, at most BATCH_ITEMS; or NULL until a release makes room. */
uint32_t *id_ring_claim(struct id_ring *ring, size_t count);

/* Says that the oldest claims are filled. The last reach of ids before the end is never given. */
void id_ring_publish(struct id_ring *ring, size_t count, bool ended);

/* Gives up the ids that were given. True if that makes room. */
bool id_ring_release(struct id_ring *ring);

/* After a release: whether a segment would have `count` ids, or else as many as it ever will. */
bool id_ring_can_give(const struct id_ring *ring, size_t count);

/* The next segment, which lasts until the next release. */
struct segment id_ring_give(struct id_ring *ring, size_t most);

/* Of an id in the segment last given. */
uint64_t id_ring_position(const struct id_ring *ring, const uint32_t *id);

#endif
