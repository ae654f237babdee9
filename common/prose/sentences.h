/* Finds where sentences end, by ICU and a language's abbreviations. One finder serves one thread.
 */
#ifndef COOC_PROSE_SENTENCES_H
#define COOC_PROSE_SENTENCES_H

#include "common/prose/language.h"

struct sentence_finder;

/* Borrows the language. */
struct sentence_finder *sentences_open(const struct language *language);

/* Borrows a line of UTF-8, without its end. */
void sentences_start(struct sentence_finder *finder, struct word line);

/* Where the line's next sentence ends. The last ends with the line. */
const char *sentences_next(struct sentence_finder *finder);

/* Takes NULL too. */
void sentences_close(struct sentence_finder *finder);

#endif
