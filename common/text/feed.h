/* Reads one input from start to end as UTF-8, decompressing and converting it as need be. */
#ifndef COOC_TEXT_FEED_H
#define COOC_TEXT_FEED_H

#include <stddef.h>

enum { FEED_LEAST_ROOM = 32 }; /* more than any one character converts to */

struct feed;

/* `path` may be "-". `encoding` is as for sniff_encoding(). */
struct feed *feed_open(const char *path, const char *encoding);

/* Returns at least a byte, or 0 at the end of an input that has proved sound. */
size_t feed_read(struct feed *feed, char *to, size_t room);

/* Call after the end. */
void feed_close(struct feed *feed);

#endif
