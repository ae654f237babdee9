/* The one stream writer. Frames are packed on any thread, and sent from one at a time. */
#ifndef COOC_FORMAT_WRITER_H
#define COOC_FORMAT_WRITER_H

#include "common/format/header.h"
#include "common/format/sums.h"
#include "common/os/output.h"

struct writer;

/* Takes over the output. On a terminal, ids and runs are refused, and the other types become a
 * preview. */
struct writer *writer_open(struct output *output, enum stream_type type);

/* Writes the header, under the writer's own type. The header must outlast the writer. */
void writer_header(struct writer *writer, const struct header *header);

/* For runs whose header says that frequencies are known: call this before each run's sums. */
void writer_frequencies(struct writer *writer, const struct frequencies *frequencies);

/* Starts a run, or the one matrix of counts. The other types have no such start. */
void writer_sums(struct writer *writer, const struct sums *sums);

/* Writes whole frames of ids, cells or vectors, and empties the buffer as output_send() does. */
void writer_send(struct writer *writer, struct buffer *frames);

struct output *writer_output(const struct writer *writer);

/* Discards all that was written since output_start_draft(), so that the caller can start again with
 * the header. */
void writer_take_back(struct writer *writer);

/* Writes the end mark, closes the output and frees the writer. Returns how many items it had. */
uint64_t writer_close(struct writer *writer);

#endif
