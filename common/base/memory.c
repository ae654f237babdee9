#include "common/base/memory.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

const char *more_memory(const char *otherwise) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        return "raise ulimit -v";
    if (getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        return "raise ulimit -d";
    return otherwise;
}

NORETURN static void out_of_memory(size_t count, size_t size) {
    fail(NULL, "out of memory, asking for %.0f bytes; lower -S or -j, or %s",
         (double)count * (double)size, more_memory("free some memory"));
}

void *allocate(size_t count, size_t size) { return reallocate(NULL, count, size); }

void *allocate_zeroed(size_t count, size_t size) {
    void *items = count && size ? calloc(count, size) : calloc(1, 1);
    if (!items) out_of_memory(count, size);
    return items;
}

void *reallocate(void *items, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes)) out_of_memory(count, size);
    void *moved = realloc(items, bytes ? bytes : 1);
    if (!moved) out_of_memory(count, size);
    return moved;
}

char *copy_string(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size, 1), text, size);
}

void *grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity) return items;
    *capacity = needed > 2 * *capacity ? needed : 2 * *capacity;
    return reallocate(items, *capacity, size);
}

static size_t whole_pages(size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return bytes ? (bytes + page - 1) / page * page : page;
}

void *pages_map(size_t bytes) {
    if (bytes > SIZE_MAX / 2) out_of_memory(bytes, 1);
    size_t size = whole_pages(bytes), spare = bytes >= HUGE_PAGE ? HUGE_PAGE : 0;
    char *pages = mmap(NULL, size + spare, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) out_of_memory(bytes, 1);
    if (!spare) return pages;

    /* A huge page must be aligned, so the extra bytes are unmapped from both ends. */
    size_t before = -(uintptr_t)pages % HUGE_PAGE;
    if (before) munmap(pages, before);
    munmap(pages + before + size, spare - before);
    madvise(pages + before, size, MADV_HUGEPAGE);
    return pages + before;
}

void pages_unmap(void *pages, size_t bytes) {
    if (pages) munmap(pages, whole_pages(bytes));
}
