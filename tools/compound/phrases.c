#include "tools/compound/phrases.h"

#include "common/base/parse_number.h"
#include "common/os/file.h"
#include "common/text/block_check.h"

#include <inttypes.h>
#include <stdlib.h>

struct listed {
    const char *name;
    struct words tokens;
    struct buffer sizes; /* of each phrase, as a uint32_t */
};

static struct word without_score(struct word line) {
    size_t end = line.size;
    while (end && is_separator(line.text[end - 1])) end--;
    size_t start = end;
    while (start && !is_separator(line.text[start - 1])) start--;
    size_t gap = start;
    while (gap && line.text[gap - 1] == ' ') gap--;
    struct numeral score;
    bool has_score = gap && line.text[gap - 1] == '\t' &&
                     numeral_parse((struct word){line.text + start, end - start}, &score);
    return (struct word){line.text, has_score ? gap : end};
}

static void read_phrase(void *context, struct word line, uint64_t number) {
    struct listed *listed = context;
    uint32_t size = 0;
    size_t bytes = 0;
    struct word phrase = without_score(line);
    for (const char *at = phrase.text, *end = at + phrase.size; at < end; at++) {
        if (is_separator(*at)) continue;
        struct word token = token_at(at);
        words_add(&listed->tokens, token.text, token.size);
        at += token.size;
        bytes += token.size + (size++ > 0);
    }
    if (size == 1 || bytes > MAX_WORD_BYTES)
        fail(listed->name,
             "line %" PRIu64 ": '%.*s' %s; write a phrase a line, with spaces between its words",
             number, quoted_size(line.text, line.size), line.text,
             size == 1 ? "is one word" : "is over 999 bytes long");
    if (size) buffer_append(&listed->sizes, &size, sizeof size);
}

/* The slot that has this edge, or is empty. */
static struct edge *find_edge(const struct phrases *phrases, uint32_t from, uint32_t word) {
    size_t slot = ((uint64_t)from << 32 | word) * GOLDEN_STEP >> (64 - phrases->edge_bits);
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
    struct listed listed = {.name = input_name(path)};
    text_read_lines(path, read_phrase, &listed);
    *phrases = (struct phrases){.longest = 1, .edge_bits = bit_width(listed.tokens.count) + 1};
    phrases->edges = allocate_zeroed((size_t)1 << phrases->edge_bits, sizeof *phrases->edges);
    uint32_t *ids = number_tokens(phrases, &listed.tokens), nodes = phrases->words.count;

    for (size_t at = 0, first = 0; at < listed.sizes.size; at += sizeof(uint32_t)) {
        size_t size = load32(listed.sizes.data + at);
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
    words_free(&listed.tokens);
    buffer_free(&listed.sizes);
}

void phrases_free(struct phrases *phrases) {
    word_index_free(phrases->index);
    words_free(&phrases->words);
    free(phrases->edges);
}

size_t phrase_length(const struct phrases *phrases, const uint32_t *ids) {
    size_t length = 1;
    for (uint32_t node = ids[0], i = 1; node != NO_WORD && ids[i] != NO_WORD; i++) {
        const struct edge *edge = find_edge(phrases, node, ids[i]);
        if (!edge->to) break;
        if (edge->ends_phrase) length = i + 1;
        node = edge->to;
    }
    return length;
}
