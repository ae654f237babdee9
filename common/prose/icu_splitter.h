/* Splits text in any script into words, by ICU. One splitter serves one thread. */
#ifndef COOC_PROSE_ICU_SPLITTER_H
#define COOC_PROSE_ICU_SPLITTER_H

#include "common/prose/places.h"
#include "common/prose/style.h"

struct icu_splitter;

/* Borrows the style. */
struct icu_splitter *icu_splitter_open(const struct style *style);

/* Appends each word of a UTF-8 text, with a space after it; and its place, unless `places` is NULL.
 */
void icu_split(struct icu_splitter *splitter, struct word text, struct buffer *out,
               struct places *places);

/* The same for a text whose characters are all of the kind IDEOGRAPH. It makes Chinese 1.4 times
 * as fast. */
void icu_split_ideographs(struct icu_splitter *splitter, struct word text, struct buffer *out,
                          struct places *places);

void icu_splitter_close(struct icu_splitter *splitter);

#endif
