/* Searches the texts on all threads, and gives the matches to the listing in order. */
#ifndef COOC_CONCORD_SEARCH_H
#define COOC_CONCORD_SEARCH_H

#include "tools/concord/listing.h"
#include "tools/concord/texts.h"

/* The threads that fit the budget, and the memory that is left for the listing. */
struct resources plan_search(struct resources resources);

void search_texts(struct texts texts, const struct query *query,
                  const struct listing_options *options, unsigned threads, struct listing *listing);

#endif
