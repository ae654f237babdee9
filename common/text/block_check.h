/* Looks over each block: blanks byte-order marks, and warns of text that is likely to be misread.
 * Each warning is given once in a process, whichever file or thread meets its cause first. */
#ifndef COOC_TEXT_BLOCK_CHECK_H
#define COOC_TEXT_BLOCK_CHECK_H

#include "common/text/text_reader.h"

/* The block must be padded. */
void check_block(struct text_block *block, const char *name, enum text_unit unit);

/* For a caller that knows it. A block shows it only if it has many lines. */
void warn_of_vocabulary_as_text(const char *name);

/* How many of `size` bytes to quote in a message: a few, and whole characters. */
int quoted_size(const char *text, size_t size);

#endif
