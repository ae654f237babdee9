/* Splits text in any script into words, by ICU. One splitter serves one thread. */
#ifndef COOC_PROSE_ICU_SPLITTER_H
#define COOC_PROSE_ICU_SPLITTER_H

#include "common/base/buffer.h"
#include "common/prose/style.h"

struct icu_splitter;

/* Borrows the style. */
struct icu_splitter *icu_splitter_open(const struct style *style);

/* Appends each word of a UTF-8 text, normalised and with a space after it. */
void icu_split(struct icu_splitter *splitter, const char *text, size_t size, struct buffer *out);

void icu_splitter_close(struct icu_splitter *splitter);

#endif
