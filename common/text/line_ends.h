/* Finds and counts the ends of lines, and the byte-order marks that may start them. */
#ifndef COOC_TEXT_LINE_ENDS_H
#define COOC_TEXT_LINE_ENDS_H

#include <stddef.h>
#include <stdint.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
enum { MARK_BYTES = sizeof BYTE_ORDER_MARK - 1 };

/* Under --mark-files, a line of just this byte follows the text of each file. It is a form feed,
 * which is white space to a reader that does not look for it. */
#define FILE_MARK '\f'
#define FILE_MARK_LINE "\f\n"

size_t leading_bom_bytes(const char *bytes, size_t size);

/* The first LF or CR, or else `end`. */
const char *find_line_end(const char *at, const char *end);

/* Returns the size up to and including the last line end, or 0. A CR in the last byte does not
 * count, as it may be half of CRLF. */
size_t whole_lines(const char *bytes, size_t size);

/* The line ends in these bytes, CRLF being one. `before` is the byte that precedes them. */
uint64_t count_line_ends(const char *bytes, size_t size, char before);

#endif
