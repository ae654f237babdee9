/* Where a block of prose may end, so that threads can split the blocks apart from each other. */
#ifndef COOC_PROSE_BLOCK_CUTS_H
#define COOC_PROSE_BLOCK_CUTS_H

#include <stddef.h>

/* The last place in the bytes where a cut is clean: it changes no word, or for the second no
 * sentence either. They return 0 if there is none, and serve as `quick_cut` in text_options. */
size_t clean_word_cut(const char *bytes, size_t size);
size_t clean_sentence_cut(const char *bytes, size_t size);

/* For `cut`: the same places or, failing those, the least harmful one. */
size_t cut_prose(const void *unused, const char *bytes, size_t size);
size_t cut_sentences(const void *unused, const char *bytes, size_t size);

#endif
