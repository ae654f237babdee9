/* Writes the result of --all: a stream of scores, whose rows hold the cosines of each word's
 * neighbours. */
#ifndef COOC_NEAREST_NEIGHBOUR_WRITER_H
#define COOC_NEAREST_NEIGHBOUR_WRITER_H

#include "common/base/top_k.h"
#include "common/format/reader.h"
#include "common/format/writer.h"

struct neighbour_writer;

/* Takes over the writer. The words come from the reader, which must outlast the neighbour
 * writer. */
struct neighbour_writer *neighbour_writer_open(struct writer *writer, const struct reader *reader,
                                               size_t top);

/* Call it for each row in turn, with the writer as `context`. `best` is ranked by rank_of_cosine(),
 * and is reordered. It is NULL for a row of zeros. */
void write_neighbours(void *context, uint32_t row, struct top_k *best);

/* Warns of rows of zeros, and returns the number of cells. */
uint64_t neighbour_writer_close(struct neighbour_writer *self);

#endif
