/* Makes text safe to show on a terminal. */
#ifndef COOC_BASE_ESCAPE_H
#define COOC_BASE_ESCAPE_H

#include "common/base/buffer.h"

enum { ESCAPE_GROWTH = 4 };

/* Copies text to `out`, with control characters (C0, DEL, C1) and bytes that are not UTF-8 written
 * as \xNN. `out` has room for size * ESCAPE_GROWTH bytes. Returns how many were written. */
size_t escape(char *out, const char *text, size_t size);

/* The same, to the end of a buffer. */
static inline void append_escaped(struct buffer *out, const char *text, size_t size) {
    char *room = buffer_room(out, size * ESCAPE_GROWTH);
    out->size += escape(room, text, size);
}

/* The length of the well-formed UTF-8 character that starts `text` (size > 0), or 0. */
size_t utf8_length(const char *text, size_t size);

#endif
