/* The codes that colour text on a terminal, whose digits and letter would join words. */
#ifndef COOC_PROSE_COLOUR_CODES_H
#define COOC_PROSE_COLOUR_CODES_H

#include "common/text/text_reader.h"

#define ESCAPE '\033'

/* Unless `origins` is NULL, it has a number for each byte, which moves with the byte. */
void remove_colours(struct text_block *block, uint32_t *origins);

#endif
