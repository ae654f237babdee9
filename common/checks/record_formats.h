/* Tells files of records, and other files with markup, from running text. */
#ifndef COOC_CHECKS_RECORD_FORMATS_H
#define COOC_CHECKS_RECORD_FORMATS_H

#include "common/base/word_list.h"

enum record_format { JSON_LINES, CSV, TSV, CONLLU, VERTICAL, NO_FORMAT };

/* The formats' names as --from takes them, with NULL at the end; and as messages give them. */
extern const char *const format_flags[], *const format_titles[];

/* Goes by the suffix, in any letter case and before that of a compressor. This is no guess:
 * programs rely on it to choose a parser. */
enum record_format format_of_name(const char *path);

/* The functions below guess from the start of a text, so they must only be used for warnings. */

enum record_format format_of_text(struct word text);

/* Tags round running text, which no format of records has. */
enum markup { NO_MARKUP, WIKI_MARKUP, XML_MARKUP };
enum markup markup_of_text(struct word text);

/* How many whole lines there are, if each is a word, a space and a count, as vocab writes them.
 * Otherwise 0. */
size_t counted_lines(struct word text);

/* The first line that is not blank, without the blanks before it. */
struct word first_filled_line(struct word text);

#endif
