/* Removes terminal colour codes, whose digits and final letter would otherwise stick to words. */
#ifndef COOC_PROSE_COLOUR_CODES_H
#define COOC_PROSE_COLOUR_CODES_H

#include "common/text/text_reader.h"

#define ESCAPE '\033'

/* Unless `origins` is NULL, it has an entry for each byte, and those are moved along with the
 * bytes. */
void remove_colours(struct text_block *block, uint32_t *origins);

#endif
