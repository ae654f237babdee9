/* Finds a word's id, which is its position in a list. Any number of threads may look words up at
 * once. */
#ifndef COOC_LEXICON_WORD_INDEX_H
#define COOC_LEXICON_WORD_INDEX_H

#include "common/base/word_list.h"
#include "common/format/id_frame.h"

#define NO_WORD UINT32_MAX
#define LINE_END (UINT32_MAX - 1)

_Static_assert((uint32_t)(NO_WORD + ID_FIRST_WORD) == ID_GAP &&
                   (uint32_t)(LINE_END + ID_FIRST_WORD) == ID_BREAK,
               "one addition turns the result of any look-up into the id that a stream holds");

struct tokens;
struct word_index;

/* Borrows the list, which must not change or move while the index lasts. Early words are the
 * quickest to find. */
struct word_index *word_index_build(const struct words *words);

/* The first id whose word also stands earlier in the list, or NO_WORD. A look-up of such a word
 * gives the earlier id. */
uint32_t word_index_repeat(const struct word_index *index);

/* The id of any string of bytes, or NO_WORD. */
uint32_t word_index_find(const struct word_index *index, struct word word);

/* The same for many words, several times faster: their cache misses overlap. WORDS_PADDING bytes
 * past the end of each must be readable. */
void word_index_find_all(const struct word_index *index, const struct word *words, size_t count,
                         uint32_t *ids);

/* The same for a batch from scan_starts(), and faster still. A line end gets the id LINE_END. The
 * indices of the tokens that get NO_WORD are written to `unknown`, and their number is returned. */
size_t word_index_find_tokens(const struct word_index *index, const struct tokens *tokens,
                              uint32_t *ids, uint32_t *unknown);

/* The id in `labels` of each of the `wanted` words, or NO_WORD, for the caller to free. It takes
 * memory in proportion to `wanted`, not to `labels`. */
uint32_t *find_words(const struct words *labels, const struct words *wanted);

/* Takes NULL too. */
void word_index_free(struct word_index *index);

#endif
