/* Reads and unpacks ids in the background, and deals them out as segments. */
#ifndef COOC_PAIRS_DEALER_H
#define COOC_PAIRS_DEALER_H

#include "common/format/reader.h"
#include "pairs/backend.h"

struct dealer;

/* Beyond four bytes for each of `room` ids. */
#define DEALER_BYTES (BATCH_ITEMS * sizeof(uint32_t) + HUGE_PAGE)

/* Takes over `first`, the open reader of the first operand, and goes on to the others. Every stream
 * must match `header`, which must last. Up to `room` ids are held. */
struct dealer *dealer_start(const struct cli *cli, struct reader *first,
                            const struct header *header, size_t room, size_t reach);

/* Before the first segment: whether the input ends with fewer than `count` ids. It says no as soon
 * as the room is full. */
bool dealer_ends_before(struct dealer *dealer, size_t count);

/* Gives up the last segment and waits for the next, of `least` ids if there are so many and at most
 * `most`. Neither is above the room. False at the end. */
bool dealer_next(struct dealer *dealer, size_t least, size_t most, struct segment *segment);

/* After the last segment. Returns the number of ids read. */
uint64_t dealer_close(struct dealer *dealer);

#endif
