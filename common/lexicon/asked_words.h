/* The operands of a program that is asked about words of a matrix: MATRIX WORD... */
#ifndef COOC_LEXICON_ASKED_WORDS_H
#define COOC_LEXICON_ASKED_WORDS_H

#include "common/format/header.h"
#include "common/os/file.h"

/* Fails, with the cure, if the first operand is no file but a later one is. */
void require_matrix_first(struct paths operands);

/* The row of each word, for the caller to free. A word that has none is a failure of the file
 * `name`, and the message offers any label that differs only in case. */
uint32_t *require_words(const struct header *header, const struct words *asked, const char *name);

#endif
