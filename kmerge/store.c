#include "kmerge/store.h"

#include "common/base/bytes.h"
#include "common/base/memory.h"

#include <sys/mman.h>

void store_open(struct store *store, size_t memory_bytes, const char *temp_dir) {
    *store = (struct store){.memory = pages_map(memory_bytes),
                            .memory_bytes = memory_bytes,
                            .mapped_bytes = memory_bytes,
                            .temp_dir = temp_dir};
}

void store_limit(struct store *store, size_t memory_bytes) {
    size_t limit = memory_bytes / HUGE_PAGE * HUGE_PAGE,
           held = min64(store->used, store->memory_bytes);
    if (memory_bytes >= store->memory_bytes) return;
    if (held > limit) {
        if (!store_spilled(store)) store->file = temp_open(store->temp_dir);
        temp_write(store->file, store->memory + limit, held - limit, limit);
        madvise(store->memory + limit, held - limit, MADV_DONTNEED);
    }
    store->memory_bytes = limit;
}

void store_close(struct store *store) {
    pages_unmap(store->memory, store->mapped_bytes);
    if (store_spilled(store)) temp_close(store->file);
}

uint64_t store_spilled(const struct store *store) {
    return store->used - min64(store->used, store->memory_bytes);
}

uint64_t store_claim(struct store *store, size_t size) {
    uint64_t offset = store->used;
    store->used += size;
    if (offset <= store->memory_bytes && store->used > store->memory_bytes)
        store->file = temp_open(store->temp_dir);
    return offset;
}

/* How much of a range, from its start, lies in memory. */
static size_t in_memory(const struct store *store, uint64_t offset, uint64_t size) {
    return offset < store->memory_bytes ? min64(size, store->memory_bytes - offset) : 0;
}

void store_write(const struct store *store, uint64_t offset, const char *bytes, size_t size) {
    size_t near = in_memory(store, offset, size);
    if (near) memcpy(store->memory + offset, bytes, near);
    if (near < size) temp_write(store->file, bytes + near, size - near, offset + near);
}

void store_read(const struct store *store, uint64_t offset, char *bytes, size_t size) {
    size_t near = in_memory(store, offset, size);
    if (near) memcpy(bytes, store->memory + offset, near);
    if (near < size) temp_read(store->file, bytes + near, size - near, offset + near);
}

const char *store_view(const struct store *store, uint64_t offset, size_t size) {
    return in_memory(store, offset, size) == size ? store->memory + offset : NULL;
}

void store_discard(const struct store *store, uint64_t offset, uint64_t size) {
    size_t near = in_memory(store, offset, size);
    if (near < size) temp_discard(store->file, offset + near, size - near);
}
