/* Normalises spelling with ICU, in two steps: the text is cleaned and normalised before it is
 * split, and each word is lower-cased afterwards. One speller serves one thread. */
#ifndef COOC_PROSE_SPELLER_H
#define COOC_PROSE_SPELLER_H

#include "common/prose/places.h"
#include "common/prose/style.h"
#include "common/prose/utf16.h"

struct speller {
    const struct style *style;
    const UNormalizer2 *form;
    struct buffer cleaned, normalised, lowered, renormalised;
    struct places cleaned_origins;
};

/* Borrows the style. */
struct speller speller_make(const struct style *style);

/* Cleans and normalises UTF-8. The result lasts until the next call. Unless `origins` is NULL, it
 * is filled with the bytes that each UTF-16 unit of the result came from. */
struct span prepare_text(struct speller *speller, struct word bytes, struct places *origins);

/* Puts a word of prepared text in lower case, unless the style keeps case. The result lasts until
 * the next call. */
struct span spell_word(struct speller *speller, struct span word);

void speller_free(struct speller *speller);

#endif
