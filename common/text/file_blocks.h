/* Cuts a plain file into blocks without reading it, so that the workers do all the reading.
 *
 * The file is divided at multiples of TEXT_BLOCK_BYTES. Each slice gets the tokens, or lines, that
 * start in it: it skips the end of one that began earlier, and reads past its own end to finish its
 * last.
 *
 * Prose is cut where it would be in a pipe, which takes one short read for each block. */
#ifndef COOC_TEXT_FILE_BLOCKS_H
#define COOC_TEXT_FILE_BLOCKS_H

#include "common/text/sources.h"

/* Returns the size of the slice at `offset`, which must not be the file's last. The file must be
 * open. */
size_t file_slice_bytes(const struct source *source, const struct text_options *options,
                        uint64_t offset);

/* Reads the slice that the block's `offset` and `size` give, and adjusts both to whole tokens or
 * lines. */
void file_block_read(struct text_block *block, const struct source *source, int fd,
                     enum text_unit unit);

/* The line ends before an offset in the file. */
uint64_t file_lines_before(const struct source *source, int fd, uint64_t offset);

#endif
