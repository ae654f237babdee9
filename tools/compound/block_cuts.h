/* Chooses where a block of text ends, so that threads can join the phrases of each block
 * independently. */
#ifndef COOC_COMPOUND_BLOCK_CUTS_H
#define COOC_COMPOUND_BLOCK_CUTS_H

#include <stddef.h>

/* For text_options, with a struct phrases as the context: a place that divides no phrase. */
size_t cut_between_phrases(const void *phrases, const char *bytes, size_t size);

#endif
