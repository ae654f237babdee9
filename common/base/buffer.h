/* A growing string of bytes. A zeroed struct is an empty buffer; it owns its bytes. */
#ifndef COOC_BASE_BUFFER_H
#define COOC_BASE_BUFFER_H

#include <stddef.h>

struct buffer {
    char *data;
    size_t size, capacity;
    char *mapping; /* NULL on the heap; else the pages that `data` lies in */
    size_t mapped;
};

/* Returns room for `bytes` more at the end. The caller adds what it wrote there to `size`. */
char *buffer_room(struct buffer *buffer, size_t bytes);
void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_free(struct buffer *buffer);

/* Moves the buffer from the heap to huge pages of its own, which buffer_abandon() needs. */
void buffer_use_pages(struct buffer *buffer);

/* Empties a buffer on pages by moving past its bytes, which a pipe may still refer to. */
void buffer_abandon(struct buffer *buffer);

#endif
