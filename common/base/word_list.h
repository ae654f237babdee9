/* A list of words, found by id: the first is 0. A zeroed struct is an empty list; it owns its
 * bytes. */
#ifndef COOC_BASE_WORD_LIST_H
#define COOC_BASE_WORD_LIST_H

#include "common/base/buffer.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MAX_WORD_BYTES = 999, WORDS_PADDING = 64 };
#define MAX_WORDS (UINT32_MAX - 1)

/* Not NUL-terminated: print it with "%.*s". */
struct word {
    const char *text;
    size_t size;
};

static inline struct word word_of(const char *string) {
    struct word word = {string, strlen(string)};
    return word;
}

static inline struct word word_between(const char *start, const char *end) {
    struct word word = {start, (size_t)(end - start)};
    return word;
}

static inline bool words_equal(struct word a, struct word b) {
    return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

struct words {
    struct buffer text; /* each word and a newline; WORDS_PADDING bytes past the end can be read */
    size_t *starts;     /* count + 1 of them, unless the list is empty */
    size_t capacity;
    uint32_t count;
};

static inline struct word words_at(const struct words *words, uint32_t id) {
    size_t start = words->starts[id];
    struct word word = {words->text.data + start, words->starts[id + 1] - start - 1};
    return word;
}

void words_add(struct words *words, const char *text, size_t size);
void words_copy(struct words *to, const struct words *from); /* `to` is empty */

static inline size_t words_bytes(const struct words *words) {
    return words->text.size + words->count * sizeof *words->starts;
}

/* How many words the two lists share from their start. */
uint32_t words_in_common(const struct words *a, const struct words *b);

static inline bool words_are_same(const struct words *a, const struct words *b) {
    return a->count == b->count && words_in_common(a, b) == a->count;
}

void words_free(struct words *words);

#endif
