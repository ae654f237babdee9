#include "common/wordcount/record_run.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { WRITE_BYTES = 64 * KIB };

void run_list_add(struct run_list *list, struct run run) {
    if (!run.size) return;
    list->items = grow(list->items, &list->capacity, list->count + 1, sizeof run);
    list->items[list->count++] = run;
}

struct run run_keep(const struct sorter *sorter) {
    struct run run = {.size = sorter_bytes(sorter)};
    if (!run.size) return run;
    char *to = run.records = pages_map(run.size);
    for (size_t i = 0; i < sorter->count; i++) to += record_copy(to, sorter_record(sorter, i));
    return run;
}

void run_append(struct spill *spill, struct run *run, const struct sorter *sorter) {
    char *chunk = allocate(WRITE_BYTES + RECORD_MAX_BYTES, 1);
    for (size_t i = 0; i < sorter->count;) {
        size_t size = 0;
        while (i < sorter->count && size < WRITE_BYTES)
            size += record_copy(chunk + size, sorter_record(sorter, i++));
        spill_write(spill, run->offset + run->size, chunk, size);
        run->size += size;
    }
    free(chunk);
}

struct run run_spill(struct spill *spill, const struct sorter *sorter) {
    struct run run = {.offset = spill_reserve(spill, sorter_bytes(sorter))};
    run_append(spill, &run, sorter);
    return run;
}

void run_read(struct spill *spill, const struct run *run, char *to, size_t size, uint64_t offset) {
    if (run->records)
        memcpy(to, run->records + offset, size);
    else
        spill_read(spill, run->offset + offset, to, size);
}

void run_free(struct spill *spill, const struct run *run) {
    if (run->records)
        pages_unmap(run->records, run->size);
    else
        spill_discard(spill, run->offset, run->size);
}
