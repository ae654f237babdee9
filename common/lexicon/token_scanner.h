/* Splits text into tokens, 64 bytes at a time. */
#ifndef COOC_LEXICON_TOKEN_SCANNER_H
#define COOC_LEXICON_TOKEN_SCANNER_H

#include "common/base/word_list.h"

#define TEXT_PADDING ((size_t)128)

static inline bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

/* The size of the line end at `at`: 2 for CRLF, or else 1. The byte after `at` must be readable. */
static inline size_t line_end_bytes(const char *at) {
    return at[0] == '\r' && at[1] == '\n' ? 2 : 1;
}

/* Space, tab, LF, VT, FF, CR and NUL. */
static inline bool is_separator(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r') || byte == '\0';
}

/* Takes the next token off the front of a short text, which needs no padding. At the end of the
 * text the token has no bytes. */
static inline struct word take_token(struct word *text) {
    const char *at = text->text, *end = at + text->size;
    while (at < end && is_separator(*at)) at++;
    const char *start = at;
    while (at < end && !is_separator(*at)) at++;
    *text = word_between(at, end);
    return word_between(start, at);
}

enum {
    SCAN_BATCH = 256, /* long enough for cache misses to overlap, short enough for the L1 cache */
    SCAN_STRIDE = 8,
};

/* The text is borrowed. TEXT_PADDING spaces lie on each side of it. */
struct scanner {
    const char *at, *end;
    bool line_ends; /* each LF and each CR is a token too, of no bytes */
};

/* After the last token come SCAN_STRIDE dummy entries that point at spaces, so an unrolled loop may
 * overrun. */
struct tokens {
    const char *starts[SCAN_BATCH + SCAN_STRIDE];
    size_t count;
};

/* Finds where the next tokens start; a look-up does not need their sizes. False if there are
 * none. */
bool scan_starts(struct scanner *scanner, struct tokens *tokens);

/* The token that starts there. */
struct word token_at(const char *start);

/* The same for all of a batch. */
void measure_tokens(const struct tokens *tokens, struct word words[SCAN_BATCH]);

/* Both at once: finds the next tokens, and returns how many. */
size_t scan_words(struct scanner *scanner, struct word words[SCAN_BATCH]);

/* What scan_starts() does on a processor without AVX2. */
bool scan_starts_portable(struct scanner *scanner, struct tokens *tokens);

#endif
