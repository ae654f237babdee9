/* A growing string of bytes. A zeroed struct is an empty buffer; it owns its bytes. */
#ifndef COOC_BASE_BUFFER_H
#define COOC_BASE_BUFFER_H

#include <stddef.h>

struct buffer {
    char *data;
    size_t size, capacity;
    char *mapping; /* the mapped pages that hold `data`; NULL if it is on the heap */
    size_t mapped;
};

/* Returns room for `bytes` more at the end. The caller adds what it wrote there to `size`. */
char *buffer_room(struct buffer *buffer, size_t bytes);
void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_free(struct buffer *buffer);

/* Moves the buffer from the heap to huge pages of its own, which buffer_abandon() needs. */
void buffer_use_pages(struct buffer *buffer);

/* Empties a buffer that is on its own pages, without reusing its memory: a pipe may still refer to
 * the old bytes. */
void buffer_abandon(struct buffer *buffer);

#endif
