/* A match can be checked and shown only if its excerpt has enough text on each side of it. A margin
 * says how much: this many words and then this many bytes, or less if the document ends first. */
#ifndef COOC_CONCORD_MARGINS_H
#define COOC_CONCORD_MARGINS_H

#include "tools/concord/excerpt.h"

struct margin {
    size_t words, bytes; /* at least one word */
};

/* The first mark that is at least a margin after this one; or else `pieces` + 1. */
size_t mark_after_margin(const struct excerpt *excerpt, size_t mark, struct margin margin);

/* The last mark that is at least a margin before this one; or else 0. */
size_t mark_before_margin(const struct excerpt *excerpt, size_t mark, struct margin margin);

#endif
