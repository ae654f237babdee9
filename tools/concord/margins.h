/* A match can be judged and shown only if its excerpt goes on far enough to each side. That much
 * text is a margin: so many words and then so many bytes, or anything that ends a document. */
#ifndef COOC_CONCORD_MARGINS_H
#define COOC_CONCORD_MARGINS_H

#include "tools/concord/excerpt.h"

struct margin {
    size_t words, bytes; /* at least one word */
};

/* The first mark that lies a margin after this one. If there is none, it is `pieces` + 1. */
size_t mark_after_margin(const struct excerpt *excerpt, size_t mark, struct margin margin);

/* The last mark that lies a margin before this one, or else 0. */
size_t mark_before_margin(const struct excerpt *excerpt, size_t mark, struct margin margin);

#endif
