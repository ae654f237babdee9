/* Splits text into tokens, 64 bytes at a time. */
#ifndef COOC_LEXICON_SCANNER_H
#define COOC_LEXICON_SCANNER_H

#include "common/words.h"

/* A batch is long enough for its cache misses to overlap, and short enough for the L1 cache. */
enum { SCAN_BATCH = 256 };

/* The text is borrowed, and WORDS_PADDING bytes past its end must be readable. */
struct scanner {
    const char *at, *end;
    bool line_ends; /* each LF and each CR is a token too, of one byte */
};

/* Finds the next tokens, and returns how many: 0 only at the end of the text. */
size_t scan(struct scanner *scanner, struct word tokens[SCAN_BATCH]);

/* What scan() does on a processor without AVX2. */
size_t scan_portable(struct scanner *scanner, struct word tokens[SCAN_BATCH]);

#endif
