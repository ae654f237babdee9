/* Puts the label of a row or a column into a line of text. */
#ifndef COOC_DECODE_LABEL_H
#define COOC_DECODE_LABEL_H

#include "common/base/escape.h"
#include "common/format/header.h"

#include <string.h>

/* The room that a label needs at `to`. */
enum { LABEL_ROOM = MAX_LABEL_BYTES * ESCAPE_GROWTH };

/* A word of up to this many bytes is copied with a fixed size, which the compiler inlines. */
enum { SHORT_WORD = 32 };
_Static_assert((int)SHORT_WORD <= WORDS_PADDING, "a short copy reads past the word");

/* These return the end of the label. `escaped` is for a terminal. */
static inline char *put_word(char *to, struct word word, bool escaped) {
    if (escaped) return to + escape(to, word.text, word.size);
    if (word.size <= SHORT_WORD)
        memcpy(to, word.text, SHORT_WORD);
    else
        memcpy(to, word.text, word.size);
    return to + word.size;
}

typedef char *put_label(char *to, const struct header *header, uint32_t index, bool escaped);

static inline char *put_row(char *to, const struct header *header, uint32_t row, bool escaped) {
    return put_word(to, words_at(&header->rows, row), escaped);
}

static inline char *put_column(char *to, const struct header *header, uint32_t column,
                               bool escaped) {
    char scratch[MAX_LABEL_BYTES];
    return put_word(to, header_column_label(header, column, scratch), escaped);
}

#endif
