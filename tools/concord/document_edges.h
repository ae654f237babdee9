/* Finds where a document starts and ends in the text as it was written. The tokenizer says only
 * which words a document has, and its punctuation may reach further. */
#ifndef COOC_CONCORD_DOCUMENT_EDGES_H
#define COOC_CONCORD_DOCUMENT_EDGES_H

#include "tools/concord/locator.h"
#include "tools/concord/occurrences.h"

/* Returns the line, paragraph or sentence that holds an occurrence, limited to the locator's
 * excerpt. */
struct word document_around(struct locator *locator, const struct occurrence *occurrence);

#endif
