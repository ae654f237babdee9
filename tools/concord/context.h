/* Cuts the context of each match out of the text as it was written. */
#ifndef COOC_CONCORD_CONTEXT_H
#define COOC_CONCORD_CONTEXT_H

#include "tools/concord/locator.h"
#include "tools/concord/matches.h"

/* A character has at most this many bytes. */
enum { CHARACTER_BYTES = 4 };

/* A match lies between `start` and `end`, and its context reaches to `left` and `right`. */
struct context {
    const char *left, *start, *end, *right;
    size_t line_ends; /* how many line ends the excerpt has before the match */
};

/* Cuts the contexts of one excerpt's matches, which must be given in order. */
struct context_cutter {
    struct locator *locator;
    size_t phrase_words, width;
    size_t document;
    struct word text; /* that document's text; empty before the first match */
};

struct context_cutter context_cutter_start(struct locator *locator, const struct excerpt *excerpt,
                                           const struct query *query, size_t width);
struct context cut_context(struct context_cutter *cutter, const struct occurrence *match);

/* The text with a space for each tab and line break, so that it can stand in a table. The result
 * may lie in `scratch`. */
struct word as_one_line(struct buffer *scratch, struct word text);

#endif
