/* Reads one input from start to end as UTF-8, decompressing and converting it as need be. */
#ifndef COOC_TEXT_UTF8_INPUT_H
#define COOC_TEXT_UTF8_INPUT_H

#include <stddef.h>

enum { UTF8_INPUT_LEAST_ROOM = 32 }; /* more than any one character converts to */

struct utf8_input;

/* `path` may be "-". `encoding` is as for encoding_of(). */
struct utf8_input *utf8_input_open(const char *path, const char *encoding);

/* Returns at least a byte, or 0 at the end of an input that has proved sound. */
size_t utf8_input_read(struct utf8_input *input, char *to, size_t room);

/* Call after the end. */
void utf8_input_close(struct utf8_input *input);

#endif
