/* Reads one input from start to end as UTF-8, decompressing and converting it as need be. */
#ifndef COOC_TEXT_TRANSCODER_H
#define COOC_TEXT_TRANSCODER_H

#include <stddef.h>

enum { TRANSCODER_LEAST_ROOM = 32 }; /* more than any one character converts to */

struct transcoder;

/* `path` may be "-". `encoding` is as for encoding_of(). */
struct transcoder *transcoder_open(const char *path, const char *encoding);

/* Returns at least a byte, or 0 at the end of an input that has proved sound. */
size_t transcoder_read(struct transcoder *input, char *to, size_t room);

/* Call after the end. */
void transcoder_close(struct transcoder *input);

#endif
