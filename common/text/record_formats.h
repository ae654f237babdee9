/* Tells files of records from running text, by their names and by their first lines. */
#ifndef COOC_TEXT_RECORD_FORMATS_H
#define COOC_TEXT_RECORD_FORMATS_H

#include <stddef.h>

enum record_format { JSON_LINES, CSV, TSV, CONLLU, VERTICAL, NO_FORMAT };

/* As --from takes them, with NULL at the end; and as messages give them. */
extern const char *const format_flags[], *const format_titles[];

/* By the suffix, in any case, and past that of a compressor. */
enum record_format format_of_name(const char *path);

/* A guess from the start of a text, which is good enough for a warning. */
enum record_format format_of_text(const char *text, size_t size);

/* How many whole lines there are, if each is a word, a space and a count as vocab writes; else 0.
 */
size_t counted_lines(const char *text, size_t size);

#endif
