#include "common/base/buffer.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* This costs only address space: pages are touched as they fill, and unmapped once abandoned. */
#define MAPPING_STEP (32 * MIB)

static void move_to_pages(struct buffer *buffer, size_t needed) {
    size_t mapped = (2 * needed / MAPPING_STEP + 1) * MAPPING_STEP, size = buffer->size;
    char *pages = pages_map(mapped);
    if (size) memcpy(pages, buffer->data, size);
    buffer_free(buffer);
    *buffer = (struct buffer){
        .data = pages, .size = size, .capacity = mapped, .mapping = pages, .mapped = mapped};
}

char *buffer_room(struct buffer *buffer, size_t bytes) {
    size_t needed = buffer->size + bytes;
    if (!buffer->mapping)
        buffer->data = grow(buffer->data, &buffer->capacity, needed, 1);
    else if (needed > buffer->capacity)
        move_to_pages(buffer, needed);
    return buffer->data + buffer->size;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size) {
    if (!size) return;
    memcpy(buffer_room(buffer, size), bytes, size);
    buffer->size += size;
}

void buffer_free(struct buffer *buffer) {
    if (buffer->mapping)
        pages_unmap(buffer->mapping, buffer->mapped);
    else
        free(buffer->data);
    *buffer = (struct buffer){0};
}

void buffer_use_pages(struct buffer *buffer) {
    if (!buffer->mapping) move_to_pages(buffer, buffer->size);
}

void buffer_abandon(struct buffer *buffer) {
    buffer->data += buffer->size;
    buffer->capacity -= buffer->size;
    buffer->size = 0;

    size_t behind = (size_t)(buffer->data - buffer->mapping) / HUGE_PAGE * HUGE_PAGE;
    if (behind == buffer->mapped) {
        buffer_free(buffer);
    } else if (behind) {
        pages_unmap(buffer->mapping, behind);
        buffer->mapping += behind;
        buffer->mapped -= behind;
    }
}
