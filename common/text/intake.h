/* Reads one input from start to end as UTF-8, decompressing and converting it as need be. */
#ifndef COOC_TEXT_INTAKE_H
#define COOC_TEXT_INTAKE_H

#include <stddef.h>

enum { INTAKE_LEAST_ROOM = 32 }; /* more than any one character converts to */

struct intake;

/* `path` may be "-". `encoding` is as for sniff_encoding(). */
struct intake *intake_open(const char *path, const char *encoding);

/* Returns at least a byte, or 0 at the end of an input that has proved sound. */
size_t intake_read(struct intake *intake, char *to, size_t room);

/* Call after the end. */
void intake_close(struct intake *intake);

#endif
