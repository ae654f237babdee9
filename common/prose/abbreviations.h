/* Tells the full stop of an abbreviation, an initial or an ordinal from one that ends a sentence.
 * Unicode's rules end a sentence at all of them, if a capital comes next. */
#ifndef COOC_PROSE_ABBREVIATIONS_H
#define COOC_PROSE_ABBREVIATIONS_H

#include "common/prose/language.h"

struct abbreviations;

/* Takes English if no language was named. Returns NULL for UNDETERMINED. */
struct abbreviations *abbreviations_open(const struct language *language);

/* Whether the sentence goes on at `at`, where Unicode's rules would break the line. */
bool sentence_goes_on(const struct abbreviations *known, struct word line, const char *at);

/* Takes NULL too. */
void abbreviations_close(struct abbreviations *known);

#endif
