/* The parts of check_input(), for this folder's files only. */
#ifndef COOC_CHECKS_GUESSES_H
#define COOC_CHECKS_GUESSES_H

#include "common/base/fail.h"
#include "common/base/quote.h"
#include "common/checks/check_input.h"
#include "common/lexicon/token_scanner.h"

/* file_start.c: refuses binary formats, and warns of an --encoding that seems wrong. */
void check_file_start(const struct input_piece *piece);

/* odd_bytes.c: warns of NUL, malformed UTF-8, Unicode spaces and combining accents. Returns whether
 * there is a byte-order mark. */
bool check_odd_bytes(const struct input_piece *piece);

/* text_styles.c: these judge the start of a text. They return a token that shows the style, or one
 * of no bytes if the text is not plainly of that style. */
struct word raw_prose_example(struct word text);
struct word tagged_text_example(struct word text);

#endif
