/* Finds where a document starts and ends in the text as it was written. The tokenizer says only
 * which words a document has, and its punctuation may reach further. */
#ifndef COOC_CONCORD_DOCUMENT_EDGES_H
#define COOC_CONCORD_DOCUMENT_EDGES_H

#include "tools/concord/locator.h"
#include "tools/concord/occurrences.h"

/* The line, paragraph or sentence of an occurrence, as far as the locator's excerpt has it. */
struct word document_around(struct locator *locator, const struct occurrence *occurrence);

#endif
