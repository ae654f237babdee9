/* Finds the words of a piece of text, with the tokenizer or else between its spaces. */
#ifndef COOC_CONCORD_WORD_FINDER_H
#define COOC_CONCORD_WORD_FINDER_H

#include "common/prose/tokenizer.h"

/* It serves one thread. It is ready once the style, which it borrows, is set and the rest is
 * zeroed. */
struct word_finder {
    const struct style *style; /* NULL for tokenized text */
    struct tokenizer *tokenizer;
    struct prose_block copy;
    struct passage passage;
};

/* A piece is a loaded block, or a part of one that can be tokenized by itself with the same result.
 * This returns the size of the text's first piece. That is a little under `wanted` bytes, or more
 * if the text cannot be cut earlier. `wanted` must be 64 or more. */
size_t first_piece_bytes(const struct word_finder *finder, struct word text, size_t wanted);

/* The words of a piece, which last until the next call; TEXT_PADDING more bytes can be read. Unless
 * `places` is NULL, it is filled with the bytes that each word came from, which takes ten times as
 * long. */
const struct passage *find_piece_words(struct word_finder *finder, struct word piece,
                                       bool joins_lines, struct places *places);

void word_finder_free(struct word_finder *finder);

/* The last place at which tokenized text may be cut, or 0. */
size_t last_token_cut(const char *bytes, size_t size);

#endif
