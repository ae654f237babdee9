/* The characters that would make two words of one, or one of two, and what becomes of them. */
#ifndef COOC_PROSE_CHARACTERS_H
#define COOC_PROSE_CHARACTERS_H

#include "common/prose/places.h"
#include "common/prose/utf16.h"

/* Decodes UTF-8, takes out what is invisible but for a joiner within a word, and parts emoji from
 * words. With `fold`, it also readies the text for NFKC. Unless `origins` is NULL, it is filled
 * with the bytes that each unit came from. */
struct span clean_characters(struct buffer *scratch, struct word text, bool fold,
                             struct places *origins);

/* Without joiners at its edges; or, with `fold`, underscores either. */
struct span trim_word(struct span word, bool fold);

/* These change the text in place. The second is for a lower-case İ, which keeps its dot. */
void straighten_apostrophes(struct span text);
struct span remove_dots_above_i(struct span word);

#endif
