/* A word or phrase to look for, spelt as the text is. A `*` in it stands for any part of a word. */
#ifndef COOC_CONCORD_PHRASE_H
#define COOC_CONCORD_PHRASE_H

#include "common/prose/style.h"

/* What a `*` becomes. No word can hold it. */
#define WILDCARD '\t'

/* Fills an empty list with the words of what the user typed. `style` is NULL for tokenized text, in
 * which `\*` is a plain star. Text without a word is wrong usage. */
void spell_phrase(struct words *phrase, const char *typed, const struct style *style);

#endif
