/* The operands of a program that is asked about words of a matrix: MATRIX WORD... */
#ifndef COOC_LEXICON_ASKED_WORDS_H
#define COOC_LEXICON_ASKED_WORDS_H

#include "common/base/word_list.h"
#include "common/os/file.h"

/* Fails, with the cure, if the first operand is no file but a later one is. */
void require_matrix_first(struct paths operands);

/* The id of each word among the labels, for the caller to free. One that is not there is a failure,
 * by `name`, which offers a label that differs only in case. */
uint32_t *require_words(const struct words *labels, const struct words *asked, const char *name);

#endif
