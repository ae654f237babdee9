/* The ring buffer that ids pass through, from the threads that unpack them to the back end.
 *
 * A lap is one pass of the writer through the array. While the back end keeps up, laps end early,
 * so the same pages at the front are reused and no new ones must be zeroed. Each lap starts with a
 * copy of the end of the one before, so that a segment and its neighbours are always contiguous.
 * The ring has no lock of its own, and never waits. */
#ifndef COOC_PAIRS_ID_RING_H
#define COOC_PAIRS_ID_RING_H

#include "pairs/backend.h"

/* The 64-bit fields are positions in the whole input, and they only ever grow. The input is treated
 * as if `reach` breaks came before its first id. */
struct id_ring {
    uint32_t *ids;
    size_t room, front, reach;
    uint64_t needed_start; /* earlier ids are no longer needed, even as neighbours */
    uint64_t given_end;    /* the end of the last segment */
    uint64_t filled_end;   /* the end of the ids that have been unpacked */
    uint64_t claimed_end;  /* the end of those that are being unpacked */

    /* The position of ids[0] for the reader and for the writer. They differ if the writer is a lap
     * ahead. */
    uint64_t read_origin, write_origin;
    size_t carried_ids; /* how many the writer's lap repeats from the one before */
    bool ended;
};

/* The ring takes four bytes for each of `room` + BATCH_ITEMS + 2 * `reach` ids. While the back end
 * keeps up, a lap has about `front` ids. */
struct id_ring id_ring_open(size_t room, size_t front, size_t reach);
void id_ring_close(struct id_ring *ring);

/* The pages at the front of the array, where the ids lie while the back end keeps up. */
struct pages id_ring_front(const struct id_ring *ring);

/* Frees the pages beyond the front. Call it after the last segment has been given. */
void id_ring_shrink(const struct id_ring *ring);

/* Where to put the next ids, at most BATCH_ITEMS; or NULL until a release makes room. */
uint32_t *id_ring_claim(struct id_ring *ring, size_t count);

/* Says that the oldest `count` claimed ids have been written. After the input's end the caller adds
 * `reach` breaks, which serve only as neighbours and are never part of a segment. */
void id_ring_publish(struct id_ring *ring, size_t count, bool ended);

/* Releases the segments that have been given. True if that makes room for the writer. */
bool id_ring_release(struct id_ring *ring);

/* Whether the next segment would have `count` ids, or cannot grow because its lap or the input has
 * ended. Call it after id_ring_release(). */
bool id_ring_can_give(const struct id_ring *ring, size_t count);

/* The next segment, which lasts until the next release. */
struct segment id_ring_give(struct id_ring *ring, size_t most);

/* The position in the whole input of an id in the latest segment. */
uint64_t id_ring_position(const struct id_ring *ring, const uint32_t *id);

#endif
