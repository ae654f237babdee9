/* Cleans up the characters that would wrongly split a word or join two, such as invisible
 * characters and emoji. */
#ifndef COOC_PROSE_CHARACTERS_H
#define COOC_PROSE_CHARACTERS_H

#include "common/prose/places.h"
#include "common/prose/utf16.h"

/* Decodes UTF-8, removes invisible characters other than a joiner within a word, and separates
 * emoji from words. With `fold`, it also prepares the text for NFKC. Unless `origins` is NULL, it
 * is filled with the bytes that each UTF-16 unit came from. */
struct span clean_characters(struct buffer *scratch, struct word text, bool fold,
                             struct places *origins);

/* Removes zero-width joiners from the word's edges and, with `fold`, underscores too. */
struct span trim_word(struct span word, bool fold);

/* These change the text in place. The second removes the dot that lower-casing İ leaves on the
 * i. */
void straighten_apostrophes(struct span text);
struct span remove_dots_above_i(struct span word);

#endif
