/* Where a block of prose may end, so that threads can split the blocks apart from each other. */
#ifndef COOC_PROSE_BLOCK_CUTS_H
#define COOC_PROSE_BLOCK_CUTS_H

#include <stddef.h>

/* These return the last position at which cutting the bytes changes no word, or 0 if there is none.
 * The second also changes no sentence. They serve as `quick_cut` in text_options. */
size_t clean_word_cut(const char *bytes, size_t size);
size_t clean_sentence_cut(const char *bytes, size_t size);

/* These serve as `cut` in text_options. They return the same positions or, if there is none, the
 * one that does the least harm. */
size_t cut_prose(const void *unused, const char *bytes, size_t size);
size_t cut_sentences(const void *unused, const char *bytes, size_t size);

#endif
