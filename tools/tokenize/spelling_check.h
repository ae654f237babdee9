/* Warns, once, of two words that --fold would make one. It sees the first MiB of the words, and an
 * ever thinner sample of the rest. */
#ifndef COOC_TOKENIZE_SPELLING_CHECK_H
#define COOC_TOKENIZE_SPELLING_CHECK_H

#include "common/prose/style.h"

struct spelling_check;

struct spelling_check *spelling_check_open(struct style style);

/* Takes each block's words, in order. */
void spelling_check_add(struct spelling_check *check, struct word words, const char *file);

/* Takes NULL too. */
void spelling_check_close(struct spelling_check *check);

#endif
