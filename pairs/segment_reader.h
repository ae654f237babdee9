/* Reads and unpacks ids in the background, and hands them out as segments. */
#ifndef COOC_PAIRS_SEGMENT_READER_H
#define COOC_PAIRS_SEGMENT_READER_H

#include "common/format/reader.h"
#include "common/os/file.h"
#include "pairs/backend.h"

/* The memory that it takes in addition to four bytes for each of `room` ids. */
#define SEGMENT_READER_BYTES (BATCH_ITEMS * sizeof(uint32_t) + HUGE_PAGE)

/* Takes over `first`, the open reader of the first input, and goes on to the `others`. Every stream
 * must match `header`, which must last. It holds up to `room` ids. */
struct segment_reader *segment_reader_open(struct reader *first, struct paths others,
                                           unsigned threads, const struct header *header,
                                           size_t room, size_t reach);

/* Where the segments lie while the back end keeps up. These pages last until the reader closes. */
struct pages segment_reader_front(const struct segment_reader *segments);

/* Waits to see whether the input has fewer than `count` ids. It returns false as soon as the ring
 * is full. Call it before the first segment. */
bool segment_reader_ends_before(struct segment_reader *segments, size_t count);

/* Releases the previous segment and waits for the next, of `least` to `most` ids. Neither may
 * exceed `room`. The input's last segment may be shorter, and so may the last of a lap of the ring
 * unless `least` equals `room`. Returns false at the end. */
bool segment_reader_next(struct segment_reader *segments, size_t least, size_t most,
                         struct segment *segment);

/* The name of the input that holds an id of the present segment. */
const char *segment_reader_name(const struct segment_reader *segments, const uint32_t *id);

/* After the last segment. Returns the number of ids read. */
uint64_t segment_reader_close(struct segment_reader *segments);

#endif
