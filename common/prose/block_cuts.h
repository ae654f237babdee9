/* Where a block of prose may end, so that threads can split the blocks apart from each other. */
#ifndef COOC_PROSE_BLOCK_CUTS_H
#define COOC_PROSE_BLOCK_CUTS_H

#include <stddef.h>

/* For text_options: a place that changes no word, if the block has one. */
size_t cut_prose(const void *unused, const char *bytes, size_t size);

/* The same, for a place that changes no sentence either. */
size_t cut_sentences(const void *unused, const char *bytes, size_t size);

#endif
