#include "tools/concord/matches.h"

#include <stdlib.h>

/* How many of the occurrences come before a word of a document, or before the whole document. The
 * count starts from `*known`, since the places that are asked about never move back. */
static size_t count_before(const struct occurrences *list, size_t *known, size_t document,
                           size_t word) {
    for (; *known < list->count; ++*known) {
        const struct occurrence *next = &list->at[*known];
        if (next->document > document || (next->document == document && next->word >= word)) break;
    }
    return *known;
}

static size_t minus(size_t a, size_t b) { return a - min64(a, b); }

static void keep_those_with_pairs(struct matches *matches, const struct query *query) {
    const struct occurrences *near = &matches->near;
    size_t kept = 0, edges[4] = {0};
    for (size_t i = 0; i < matches->list.count; i++) {
        struct occurrence match = matches->list.at[i];
        size_t document = match.document, after = match.word + query->phrase.count;
        size_t left_end = minus(match.word + 1, query->near.count);
        size_t pairs = count_before(near, &edges[0], document, left_end) -
                       count_before(near, &edges[1], document, minus(left_end, query->left)) +
                       count_before(near, &edges[2], document, after + query->right) -
                       count_before(near, &edges[3], document, after);
        if (pairs) matches->list.at[kept++] = match;
        matches->pairs += pairs;
    }
    matches->list.count = kept;
}

void find_matches(struct matches *matches, const struct query *query, const struct excerpt *excerpt,
                  size_t first, size_t end) {
    *matches = (struct matches){excerpt, first, end, matches->list, .near = matches->near};
    const struct occurrences *list = &matches->list;
    find_occurrences(&matches->list, &query->phrase, excerpt, first, end);
    if (!query->near.count || !list->count) return;

    size_t first_word = minus(list->at[0].word, query_reach(query));
    size_t end_word = list->at[list->count - 1].word + query_reach(query);
    find_occurrences(&matches->near, &query->near, excerpt,
                     first_mark_with(excerpt, WORDS, first_word + 1) - 1,
                     min64(first_mark_with(excerpt, WORDS, end_word), excerpt->pieces));
    keep_those_with_pairs(matches, query);
}

void matches_free(struct matches *matches) {
    free(matches->list.at);
    free(matches->near.at);
}
