/* The codes that colour text on a terminal, whose digits and letter would join words. */
#ifndef COOC_PROSE_COLOUR_CODES_H
#define COOC_PROSE_COLOUR_CODES_H

#include "common/text/text_reader.h"

#define ESCAPE '\033'

void remove_colours(struct text_block *block);

#endif
