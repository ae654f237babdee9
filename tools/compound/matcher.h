/* Divides a stream of tokens into phrases and lone tokens: leftmost first, then longest. */
#ifndef COOC_COMPOUND_MATCHER_H
#define COOC_COMPOUND_MATCHER_H

#include "common/base/bytes.h"
#include "common/lexicon/token_scanner.h"
#include "tools/compound/phrases.h"

/* The tokens that have been read and not yet taken. A line end is one of no bytes. A zeroed struct
 * has none. */
struct matcher {
    struct word tokens[SCAN_BATCH + MAX_WORD_BYTES];
    uint32_t ids[SCAN_BATCH + MAX_WORD_BYTES];
    struct phrase_match matches[SCAN_BATCH + MAX_WORD_BYTES + 1];
    size_t count;
};

/* Adds the next tokens; false if there are none. */
static inline bool matcher_read(struct matcher *matcher, struct scanner *scanner,
                                const struct phrases *phrases) {
    struct tokens tokens;
    uint32_t *ids = matcher->ids + matcher->count, unknown[SCAN_BATCH];
    if (!scan_starts(scanner, &tokens)) return false;
    measure_tokens(&tokens, matcher->tokens + matcher->count);
    word_index_find_tokens(phrases->index, &tokens, ids, unknown);
    for (size_t i = 0; i < tokens.count; i++) ids[i] += ID_FIRST_WORD;
    matcher->count += tokens.count;
    return true;
}

/* Calls `visit` for each phrase or lone token that starts before the last `kept` tokens, and
 * removes those from the matcher. Until the text ends, `kept` must be at least the longest phrase's
 * size less 1, so that no phrase is missed. */
SPECIALISED void
matcher_take(struct matcher *matcher, const struct phrases *phrases, size_t kept, void *context,
             void (*visit)(void *context, const struct word *tokens, size_t count)) {
    size_t at = 0, starts = matcher->count - min64(kept, matcher->count);
    const struct phrase_match *match =
        find_phrases(&phrases->matcher, matcher->ids, matcher->count, matcher->matches);
    matcher->matches[matcher->count] = (struct phrase_match){.start = UINT32_MAX};
    for (; at < starts; match++) {
        for (size_t end = min64(match->start, starts); at < end; at++)
            visit(context, matcher->tokens + at, 1);
        if (at != match->start || at == starts) continue;
        size_t size = phrases->matcher.phrases[match->phrase].size;
        visit(context, matcher->tokens + at, size);
        at += size;
    }
    matcher->count -= at;
    memmove(matcher->tokens, matcher->tokens + at, matcher->count * sizeof *matcher->tokens);
    memmove(matcher->ids, matcher->ids + at, matcher->count * sizeof *matcher->ids);
}

#endif
