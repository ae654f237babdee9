/* Splits text in any script into words, by ICU. One splitter serves one thread. */
#ifndef COOC_TOKENIZE_ICU_SPLITTER_H
#define COOC_TOKENIZE_ICU_SPLITTER_H

#include "common/base/buffer.h"
#include "tools/tokenize/style.h"

struct unicode_splitter;

/* Borrows the style. */
struct unicode_splitter *unicode_open(const struct style *style);

/* Appends each word of a UTF-8 text, normalised and with a space after it. */
void unicode_split(struct unicode_splitter *splitter, const char *text, size_t size,
                   struct buffer *out);

void unicode_close(struct unicode_splitter *splitter);

#endif
