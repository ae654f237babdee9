/* Tells hard-wrapped prose, whose lines end wherever the page was full, from text whose line ends
 * mean something: a sentence or a document a line, verse, lists and logs. */
#ifndef COOC_CHECKS_HARD_WRAP_H
#define COOC_CHECKS_HARD_WRAP_H

#include <stdbool.h>
#include <stddef.h>

/* Judges the start of a UTF-8 text, past which eight bytes must be readable. */
bool is_hard_wrapped(const char *text, size_t size);

#endif
