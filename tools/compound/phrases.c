#include "tools/compound/phrases.h"

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "tools/compound/phrase_list.h"

#include <stdlib.h>

enum { FILTER_BITS = 4 }; /* the filter has 2^this bits for each slot */

static size_t filter_place(const struct phrases *phrases, uint32_t from, uint32_t word) {
    return ((uint64_t)from << 32 | word) * GOLDEN_STEP >> (64 - FILTER_BITS - phrases->edge_bits);
}

/* The slot that has this edge, or is empty. */
static struct edge *find_edge(const struct phrases *phrases, uint32_t from, uint32_t word) {
    size_t slot = filter_place(phrases, from, word) >> FILTER_BITS;
    for (;; slot = (slot + 1) % ((size_t)1 << phrases->edge_bits)) {
        struct edge *edge = &phrases->edges[slot];
        if (!edge->to || (edge->from == from && edge->word == word)) return edge;
    }
}

/* Gives each different token an id, and returns them for the caller to free. */
static uint32_t *number_tokens(struct phrases *phrases, const struct words *tokens) {
    uint32_t *ids = find_words(tokens, tokens);
    for (uint32_t i = 0; i < tokens->count; i++) {
        struct word token = words_at(tokens, i);
        bool is_new = ids[i] == i;
        ids[i] = is_new ? phrases->words.count : ids[ids[i]];
        if (is_new) words_add(&phrases->words, token.text, token.size);
    }
    phrases->index = word_index_build(&phrases->words);
    return ids;
}

void phrases_read(struct phrases *phrases, const char *path) {
    struct phrase_list list = phrase_list_read(path);
    *phrases = (struct phrases){.longest = 1, .edge_bits = bit_width(list.tokens.count) + 1};
    phrases->edges = allocate_zeroed((size_t)1 << phrases->edge_bits, sizeof *phrases->edges);
    phrases->filter = allocate_zeroed((size_t)1 << phrases->edge_bits, sizeof *phrases->filter);
    uint32_t *ids = number_tokens(phrases, &list.tokens), nodes = phrases->words.count;

    for (size_t phrase = 0, first = 0; phrase < list.count; phrase++) {
        size_t size = list.sizes[phrase];
        size_t place = filter_place(phrases, ids[first], ids[first + 1]);
        phrases->filter[place >> FILTER_BITS] |= (uint16_t)(1 << place % (1 << FILTER_BITS));
        for (uint32_t node = ids[first], i = 1; i < size; i++) {
            struct edge *edge = find_edge(phrases, node, ids[first + i]);
            if (!edge->to) *edge = (struct edge){node, ids[first + i], nodes++, false};
            edge->ends_phrase |= i + 1 == size;
            node = edge->to;
        }
        phrases->longest = max64(phrases->longest, size);
        first += size;
    }
    free(ids);
    phrase_list_free(&list);
}

void phrases_free(struct phrases *phrases) {
    word_index_free(phrases->index);
    words_free(&phrases->words);
    free(phrases->edges);
    free(phrases->filter);
}

static uint32_t phrase_length(const struct phrases *phrases, const uint32_t *ids) {
    uint32_t length = 1;
    for (uint32_t node = ids[0], i = 1; node != NO_WORD && ids[i] != NO_WORD; i++) {
        const struct edge *edge = find_edge(phrases, node, ids[i]);
        if (!edge->to) break;
        if (edge->ends_phrase) length = i + 1;
        node = edge->to;
    }
    return length;
}

void phrase_lengths(const struct phrases *phrases, const uint32_t *ids, size_t count,
                    uint32_t *lengths) {
    enum { BATCH = 256 };
    for (size_t first = 0; first < count; first += BATCH) {
        size_t starts[BATCH] = {0}, found = 0;
        for (size_t at = first; at < min64(first + BATCH, count); at++) {
            size_t place = filter_place(phrases, ids[at], ids[at + 1]);
            lengths[at] = 1;
            starts[found] = at;
            found += phrases->filter[place >> FILTER_BITS] >> place % (1 << FILTER_BITS) & 1;
        }
        for (size_t i = 0; i < found; i++) {
            size_t place = filter_place(phrases, ids[starts[i]], ids[starts[i] + 1]);
            __builtin_prefetch(&phrases->edges[place >> FILTER_BITS]);
        }
        for (size_t i = 0; i < found; i++)
            lengths[starts[i]] = phrase_length(phrases, ids + starts[i]);
    }
}
