/* This is Aho and Corasick's automaton, over the phrases written backwards. It reads the text from
 * its end, so its state at each token gives the longest phrase that starts there.
 *
 * A state is a run of tokens that ends some phrase. A run of one token is numbered by that id.
 * Longer runs are the nodes of a hash table, and are numbered on from there by their slots. */
#include "common/lexicon/phrase_matcher.h"

#include "common/base/memory.h"
#include "common/lexicon/word_set.h"

#include <stdlib.h>

struct phrase_node {
    uint32_t rest;     /* the state of its run without the first token; 0 in an empty slot */
    uint32_t id;       /* that first token */
    uint32_t fallback; /* the longest other state that is the start of its run */
    uint32_t phrase;   /* the longest phrase that is the start of its run, or all of it */
};

/* Most pairs of tokens end no phrase. A filter with 2^FILTER_BITS bits for each slot says so from
 * the cache, with no branch. */
enum { FILTER_BITS = 4 };

static size_t filter_place(const struct phrase_matcher *matcher, uint32_t rest, uint32_t id) {
    return ((uint64_t)rest << 32 | id) * GOLDEN_STEP >> (64 - FILTER_BITS - matcher->node_bits);
}

/* The slot that has this node, or is empty. */
static struct phrase_node *find_node(const struct phrase_matcher *matcher, uint32_t rest,
                                     uint32_t id) {
    size_t mask = ((size_t)1 << matcher->node_bits) - 1;
    for (size_t slot = filter_place(matcher, rest, id) >> FILTER_BITS;; slot = (slot + 1) & mask) {
        struct phrase_node *node = &matcher->nodes[slot];
        if (!node->rest || (node->rest == rest && node->id == id)) return node;
    }
}

static uint32_t state_of(const struct phrase_matcher *matcher, const struct phrase_node *node) {
    return matcher->id_count + (uint32_t)(node - matcher->nodes);
}

/* The state after reading the token before a run; or NULL if that is the token alone. */
static inline const struct phrase_node *step(const struct phrase_matcher *matcher, uint32_t state,
                                             uint32_t id) {
    for (;; state = matcher->nodes[state - matcher->id_count].fallback) {
        const struct phrase_node *node = find_node(matcher, state, id);
        if (node->rest) return node;
        if (state < matcher->id_count) return NULL;
    }
}

/* All shorter runs have their nodes already. */
static struct phrase_node *add_node(struct phrase_matcher *matcher, uint32_t rest, uint32_t id) {
    struct phrase_node *node = find_node(matcher, rest, id);
    if (node->rest) return node;
    const struct phrase_node *start = NULL;
    if (rest >= matcher->id_count) {
        start = step(matcher, matcher->nodes[rest - matcher->id_count].fallback, id);
    } else {
        size_t place = filter_place(matcher, rest, id);
        matcher->filter[place >> FILTER_BITS] |= (uint16_t)(1 << place % (1 << FILTER_BITS));
    }
    *node = (struct phrase_node){rest, id, start ? state_of(matcher, start) : id,
                                 start ? start->phrase : matcher->singles[id]};
    return node;
}

/* `longest` is where the phrase's own state keeps the longest phrase at its start. */
static void end_phrase(struct phrase_matcher *matcher, uint32_t number, uint32_t *longest) {
    struct phrase *phrase = &matcher->phrases[number];
    if (matcher->phrases[*longest].size != phrase->size) {
        phrase->shorter = *longest;
        *longest = number;
    }
    phrase->first = *longest;
}

/* A phrase that is partly in the automaton. */
struct cursor {
    const uint32_t *token; /* the last that was added */
    uint32_t number, state;
};

/* Each round adds one more token of every phrase, and drops the phrases that are complete. */
static void add_phrases(struct phrase_matcher *matcher, struct cursor *cursors, size_t count) {
    for (uint32_t size = 1; count; size++) {
        size_t unfinished = 0;
        for (size_t i = 0; i < count; i++) {
            struct cursor cursor = cursors[i];
            uint32_t id = *--cursor.token;
            struct phrase_node *node = size > 1 ? add_node(matcher, cursor.state, id) : NULL;
            cursor.state = node ? state_of(matcher, node) : id;
            if (matcher->phrases[cursor.number].size > size)
                cursors[unfinished++] = cursor;
            else
                end_phrase(matcher, cursor.number, node ? &node->phrase : &matcher->singles[id]);
        }
        matcher->longest = size;
        count = unfinished;
    }
}

void phrase_matcher_build(struct phrase_matcher *matcher, const uint32_t *ids,
                          const uint32_t *sizes, size_t count, uint32_t id_count) {
    *matcher =
        (struct phrase_matcher){allocate_zeroed(count + 1, sizeof(struct phrase)), 1, id_count,
                                .singles = allocate_zeroed(id_count, sizeof(uint32_t))};
    struct cursor *cursors = allocate(count, sizeof *cursors);
    size_t tokens = 0;
    for (uint32_t i = 0; i < count; i++) {
        matcher->phrases[i + 1].size = sizes[i];
        cursors[i] = (struct cursor){ids + (tokens += sizes[i]), .number = i + 1};
    }
    if (tokens >= 1 << 29) fail(NULL, "the list has 2^29 tokens or more; divide it");
    matcher->node_bits = bit_width(tokens - count) + 1;
    matcher->nodes = pages_map(sizeof *matcher->nodes << matcher->node_bits);
    matcher->filter = pages_map(sizeof *matcher->filter << matcher->node_bits);
    add_phrases(matcher, cursors, count);
    free(cursors);
}

void phrase_matcher_free(struct phrase_matcher *matcher) {
    free(matcher->phrases);
    free(matcher->singles);
    pages_unmap(matcher->nodes, sizeof *matcher->nodes << matcher->node_bits);
    pages_unmap(matcher->filter, sizeof *matcher->filter << matcher->node_bits);
}

uint32_t *number_tokens(struct words *words, const struct words *tokens) {
    struct word_set set = {.words = words};
    uint32_t *ids = word_set_add(&set, tokens);
    for (uint32_t i = 0; i < tokens->count; i++) ids[i] += ID_FIRST_WORD;
    word_set_free(&set);
    return ids;
}

/* Lists the places from `end` down to `first` at which a phrase of several tokens may end. */
static size_t find_ends(const struct phrase_matcher *matcher, const uint32_t *ids, size_t first,
                        size_t end, uint32_t *ends) {
    size_t count = 0;
    for (size_t at = end; at-- > first;) {
        size_t place = filter_place(matcher, ids[at], ids[at - 1]);
        ends[count] = (uint32_t)at;
        count += matcher->filter[place >> FILTER_BITS] >> place % (1 << FILTER_BITS) & 1;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t *last = ids + ends[i]; /* NOLINT(*core.Undefined*): it cannot count bits */
        size_t place = filter_place(matcher, last[0], last[-1]);
        __builtin_prefetch(matcher->nodes + (place >> FILTER_BITS));
    }
    return count;
}

/* The automaton runs only from such places, and only until its run is one token again. */
struct phrase_match *find_phrases(const struct phrase_matcher *matcher, const uint32_t *ids,
                                  size_t count, struct phrase_match *room) {
    enum { BATCH = 256 };
    struct phrase_match *first_match = room + count;
    size_t unread = matcher->longest > 1 ? count : 0;
    while (unread > 1) {
        uint32_t ends[BATCH];
        size_t first = unread - min64(unread - 1, BATCH);
        size_t end_count = find_ends(matcher, ids, first, unread, ends);
        for (size_t i = 0; i < end_count; i++) {
            if (ends[i] >= unread) continue;
            uint32_t state = ids[unread = ends[i]];
            for (const struct phrase_node *node;
                 unread && (node = step(matcher, state, ids[unread - 1]));) {
                first_match[-1] = (struct phrase_match){(uint32_t)--unread, node->phrase};
                first_match -= matcher->phrases[node->phrase].size > 1;
                state = state_of(matcher, node);
            }
        }
        unread = min64(unread, first);
    }
    return first_match;
}
