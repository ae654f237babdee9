/* Cuts a plain file into blocks without reading it, so that the workers do all the reading.
 *
 * The file is divided at multiples of TEXT_BLOCK_BYTES. A slice owns the tokens, or lines, that
 * start in it: it passes over the end of one that began earlier, and reads on to finish its last.
 */
#ifndef COOC_TEXT_FILE_BLOCKS_H
#define COOC_TEXT_FILE_BLOCKS_H

#include "common/text/sources.h"

/* At least 1. */
size_t file_block_count(const struct source *source);

/* Fills the block with the slice that starts at its `offset`, and moves that to its first byte. */
void file_block_read(struct text_block *block, const struct source *source, int fd,
                     enum text_unit unit);

/* The line ends before an offset in the file. */
uint64_t file_lines_before(const struct source *source, int fd, uint64_t offset);

#endif
