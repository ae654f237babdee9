/* Splits ordinary ASCII into words as ICU would, and stops where it needs ICU. */
#ifndef COOC_PROSE_ASCII_SPLITTER_H
#define COOC_PROSE_ASCII_SPLITTER_H

#include "common/prose/style.h"

enum { KINDS = 8, ASCII_SLACK = 64 };

struct ascii_rules {
    /* For a byte at a time. */
    uint8_t kinds[256];
    uint8_t spellings[256][2]; /* by byte and action: a space, and the byte as written */
    uint8_t actions[KINDS * KINDS * KINDS]; /* by the kinds of three bytes */

    /* For many at once. */
    signed char lower_bit;        /* or 0 */
    signed char other_apostrophe; /* or the usual one */
    signed char capital_i;        /* if it is for ICU; else a line end */
    bool elides;
    uint64_t packings[256]; /* for each mask of eight bytes, the places of those that it keeps */
};

void ascii_rules_make(struct ascii_rules *rules, const struct style *style);

/* Splits from `text`, where no word goes on, up to a line end or a byte for ICU, and returns that
 * place. Each word is written at *end, which moves on, with a space after it. ASCII_SLACK more
 * bytes than it passes must be there to read, and to write. */
const char *split_ascii(const struct ascii_rules *rules, const char *text, char **end);

/* What it does on a processor without AVX2. */
const char *split_ascii_portable(const struct ascii_rules *rules, const char *text, char **end);

enum { SIGN_BYTES = 3 };

/* Whether `at` has a dash, a curly quote or an ellipsis that only separates. Typeset English is
 * full of them. An apostrophe inside a word, or a sign that an accent might follow, is left to ICU.
 */
bool is_typeset_sign(const struct ascii_rules *rules, const char *at);

#endif
