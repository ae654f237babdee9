/* Unicode's rules for the ends of sentences (Standard Annex 29), with the result of ICU's iterator.
 * The iterator looks at every character. Looking only near a full stop or the like makes
 * tokenize --sentences four times as fast. */
#ifndef COOC_PROSE_SENTENCE_BREAKS_H
#define COOC_PROSE_SENTENCE_BREAKS_H

#include "common/prose/language.h"

/* The first break after `from`, which is itself a break or the start of the line; or the line's
 * end. The line is UTF-8 without its line end, and 16 bytes past it must be readable. */
const char *next_sentence_break(const struct language *language, const char *from, const char *end);

#endif
