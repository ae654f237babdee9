/* The one stream reader; programs mostly use it through common/matrix/. It checks the order of
 * frames and the end mark; the payloads of ids and cells are checked as they are unpacked, which
 * any thread may do.
 *
 *     do {                                          streams may be joined with cat
 *         while (reader_next_part(reader, &sums))   a run; the other types have one part
 *             while (reader_batch(reader, &frames))
 *                 for (size_t at = 0; frame_next(&frames, &at, &frame, name);)
 *                     cells_unpack(cells, &frame, header, name);
 *     } while (reader_next_stream(reader));
 *
 * A stream is known to be whole only when reader_next_part() has returned false. */
#ifndef COOC_FORMAT_READER_H
#define COOC_FORMAT_READER_H

#include "common/format/header.h"
#include "common/format/sums.h"

struct reader;

/* Opens a path, or "-", and reads the header. `types` is a mask of the stream types wanted: any
 * other fails with the cure. The path must outlast the reader. */
struct reader *reader_open(const char *path, unsigned types);
void reader_close(struct reader *reader);

/* The reader owns the header, until the next stream. */
const struct header *reader_header(const struct reader *reader);
const char *reader_name(const struct reader *reader);

/* Starts the next part, which is a run or else all of the stream's data. The frames of the part
 * before must all have been read. Unless `sums` is NULL, the sums of runs and counts are added to
 * it. Returns false at the end mark. */
bool reader_next_part(struct reader *reader, struct sums *sums);

/* Replaces `frames`, a buffer on the heap, with the part's next whole frames: about a MiB of them,
 * with at most BATCH_ITEMS ids or cells. False at the end of the part. */
enum { BATCH_ITEMS = 64 * FRAME_ITEMS };
bool reader_batch(struct reader *reader, struct buffer *frames);

/* After an end mark: reads the header of the stream joined to it. False at the end of the input. */
bool reader_next_stream(struct reader *reader);

/* For a program that takes one stream of one part: after its frames, checks the end mark, and that
 * nothing follows. */
void reader_finish(struct reader *reader);

/* The input's descriptor if it is a regular file, else -1; and its size, else 0. */
int reader_file(const struct reader *reader);
uint64_t reader_size(const struct reader *reader);

/* An alternative to reader_batch() that gives one frame, and the offset of its head in the input.
 * In a regular file the payload is skipped, and is NULL. From a pipe it lasts until the next
 * call. */
bool reader_next_frame(struct reader *reader, struct frame *frame, uint64_t *offset);

#endif
