/* The characters that would make two words of one, or one of two, and what becomes of them. */
#ifndef COOC_PROSE_CHARACTERS_H
#define COOC_PROSE_CHARACTERS_H

#include "common/prose/utf16.h"

#include <stdbool.h>

/* Takes out what is invisible, but for a joiner within a word, and parts emoji from words. With
 * `fold`, also readies the text for NFKC. */
struct span clean_characters(struct buffer *scratch, struct span text, bool fold);

/* Without joiners at its edges; or, with `fold`, underscores either. */
struct span trim_word(struct span word, bool fold);

/* These change the text in place. The second is for a lower-case İ, which keeps its dot. */
void straighten_apostrophes(struct span text);
struct span remove_dots_above_i(struct span word);

#endif
