/* Allocation that succeeds or ends the program. The caller owns what is returned. */
#ifndef COOC_BASE_MEMORY_H
#define COOC_BASE_MEMORY_H

#include <stddef.h>

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define GIB ((size_t)1 << 30)
#define HUGE_PAGE (2 * MIB)

/* The cure for a lack of memory, for a message: raising the ulimit if one is set, or `otherwise`.
 */
const char *more_memory(const char *otherwise);

/* From the heap, to be given to free(). Never NULL, even for no items. */
void *allocate(size_t count, size_t size);
void *allocate_zeroed(size_t count, size_t size);
void *reallocate(void *items, size_t count, size_t size);
char *copy_string(const char *text);

/* Returns `items` with room for at least `needed`, doubling *capacity as it must. */
void *grow(void *items, size_t *capacity, size_t needed, size_t size);

/* Zeroed pages, which cost nothing until touched: huge ones from HUGE_PAGE bytes up. */
void *pages_map(size_t bytes);
void pages_unmap(void *pages, size_t bytes);

struct pages {
    void *at;
    size_t bytes;
};

#endif
