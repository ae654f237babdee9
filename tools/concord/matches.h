/* Finds the matches of a query. They are the occurrences of its phrase or, with --near, those that
 * have the second phrase within the window. */
#ifndef COOC_CONCORD_MATCHES_H
#define COOC_CONCORD_MATCHES_H

#include "common/base/bytes.h"
#include "tools/concord/occurrences.h"

struct query {
    const struct style *style; /* NULL for tokenized text */
    struct words phrase;
    struct words near;  /* may be empty */
    size_t left, right; /* the window, in words from the phrase's edges */
};

/* How many words on each side of a match's first word decide whether it is one. */
static inline size_t query_reach(const struct query *query) {
    return query->phrase.count + query->near.count + max64(query->left, query->right);
}

/* A zeroed struct is ready to be filled, again and again. */
struct matches {
    const struct excerpt *excerpt; /* borrowed */
    size_t first, end;             /* the matches start between these two marks */
    struct occurrences list;
    uint64_t pairs; /* how many times `near` occurs in the matches' windows */
    struct occurrences near;
};

void find_matches(struct matches *matches, const struct query *query, const struct excerpt *excerpt,
                  size_t first, size_t end);
void matches_free(struct matches *matches);

#endif
