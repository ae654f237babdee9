/* Shortens a piece of the user's input, so that a message can quote it. */
#ifndef COOC_BASE_QUOTE_H
#define COOC_BASE_QUOTE_H

#include <stdbool.h>
#include <stddef.h>

enum { QUOTED_BYTES = 40 };

static inline bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

/* How many of `size` bytes to quote: at most QUOTED_BYTES, and only whole characters. */
static inline int quoted_size(const char *text, size_t size) {
    if (size <= QUOTED_BYTES) return (int)size;
    int quoted = QUOTED_BYTES;
    while (quoted > QUOTED_BYTES - 3 && continues_character(text[quoted])) quoted--;
    return quoted;
}

/* The two arguments with which "%.*s" prints the start of a struct word. */
#define QUOTED(word) quoted_size((word).text, (word).size), (word).text

#endif
