/* Splits lines of prose into words, with ICU's result at many times its speed.
 *
 * No word boundary depends on what lies beyond a space, so each chunk between separators goes to
 * the fastest splitter that can take it: split_bulk(), split_letters(), or else ICU, whose answers
 * are cached. One splitter serves one thread. */
#ifndef COOC_PROSE_WORD_SPLITTER_H
#define COOC_PROSE_WORD_SPLITTER_H

#include "common/prose/places.h"
#include "common/prose/style.h"

struct splitter;

/* Borrows the style. */
struct splitter *splitter_open(const struct style *style);

/* Appends each word of the line at `text`, with a space after it, and returns the line's end. A
 * line end must come at `limit` or before, and TEXT_PADDING bytes on each side must be readable.
 * Unless `places` is NULL, each word's place is added there. */
const char *split_line(struct splitter *splitter, const char *text, const char *limit,
                       struct buffer *out, struct places *places);

void splitter_close(struct splitter *splitter);

#endif
