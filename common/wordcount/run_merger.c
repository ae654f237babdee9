#include "common/wordcount/run_merger.h"

#include <stdlib.h>

/* The part of a run that is in memory: whole records from `next` to `end`, and perhaps the start
 * of another up to `filled`. */
struct window {
    struct run run;
    uint64_t read; /* of the run's bytes */
    char *start, *next, *last, *end, *filled;
};

struct merger {
    struct spill *spill;
    enum order order;
    size_t window_bytes, count;
    char *memory;
    struct window windows[];
};

void batch_sort(struct batch *batch, enum order order) {
    sorter_load(&batch->sorter, batch->records.data, batch->count);
    sorter_sort(&batch->sorter, order);
    if (order == BY_WORD) sorter_add_up(&batch->sorter);
}

void batch_free(struct batch *batch) {
    buffer_free(&batch->records);
    sorter_free(&batch->sorter);
}

struct merger *merger_open(struct spill *spill, const struct run *runs, size_t count,
                           enum order order, size_t batch_bytes) {
    size_t window_bytes = max64(MERGER_WINDOW_BYTES, batch_bytes / max64(count, 1));
    struct merger *merger = allocate(1, sizeof *merger + count * sizeof *merger->windows);
    *merger = (struct merger){spill, order, window_bytes, count, allocate(count, window_bytes)};
    for (size_t i = 0; i < count; i++) {
        char *start = merger->memory + i * window_bytes;
        merger->windows[i] = (struct window){runs[i], 0, start, start, start, start, start};
    }
    return merger;
}

/* Tops up a window that is half used. After that it is empty only at the end of its run. */
static void refill(const struct merger *merger, struct window *window) {
    size_t held = (size_t)(window->filled - window->next);
    if (held > merger->window_bytes / 2 || window->read == window->run.size) return;
    size_t size = min64(merger->window_bytes - held, window->run.size - window->read);
    window->next = memmove(window->start, window->next, held);
    run_read(merger->spill, &window->run, window->start + held, size, window->read);
    window->read += size;
    window->filled = window->start + held + size;

    char *end = window->start;
    for (size_t rest = held + size; rest >= RECORD_HEAD_BYTES && rest >= record_bytes(end);) {
        window->last = end;
        end += record_bytes(end);
        rest = (size_t)(window->filled - end);
    }
    window->end = end;
}

/* Moves the window's records up to `bound`, or all of them if that is NULL, to the batch. */
static void drain(struct window *window, const char *bound, enum order order, struct batch *batch) {
    char *at = window->next;
    size_t count = 0;
    for (; at < window->end && !(bound && record_precedes(bound, at, order)); count++)
        at += record_bytes(at);
    if (count) buffer_append(&batch->records, window->next, (size_t)(at - window->next));
    batch->count += count;
    window->next = at;
}

bool merger_next(struct merger *merger, struct batch *batch) {
    /* Whatever has yet to be read comes after the bound. */
    const char *bound = NULL;
    for (size_t i = 0; i < merger->count; i++) {
        struct window *window = &merger->windows[i];
        refill(merger, window);
        if (window->read < window->run.size &&
            (!bound || record_precedes(window->last, bound, merger->order)))
            bound = window->last;
    }
    batch->count = batch->records.size = 0;
    for (size_t i = 0; i < merger->count; i++)
        drain(&merger->windows[i], bound, merger->order, batch);
    memset(buffer_room(&batch->records, RECORD_PADDING), 0, RECORD_PADDING);
    return batch->count > 0;
}

void merger_close(struct merger *merger) {
    for (size_t i = 0; i < merger->count; i++) run_free(merger->spill, &merger->windows[i].run);
    free(merger->memory);
    free(merger);
}

static struct run merge(struct spill *spill, const struct run *runs, size_t count, enum order order,
                        size_t batch_bytes) {
    uint64_t size = 0;
    for (size_t i = 0; i < count; i++) size += runs[i].size;
    struct run merged = {.offset = spill_reserve(spill, size)};

    struct merger *merger = merger_open(spill, runs, count, order, batch_bytes);
    struct batch batch = {0};
    while (merger_next(merger, &batch)) {
        batch_sort(&batch, order);
        run_append(spill, &merged, &batch.sorter);
    }
    batch_free(&batch);
    merger_close(merger);
    return merged;
}

void merge_down(struct spill *spill, struct run_list *runs, size_t most, enum order order,
                size_t batch_bytes) {
    /* The oldest runs are the shortest. The first merge is the one that is not full. */
    size_t fan_in = batch_bytes / MERGER_WINDOW_BYTES;
    while (runs->count > most) {
        size_t count = (runs->count - most - 1) % (fan_in - 1) + 2;
        struct run merged = merge(spill, runs->items, count, order, batch_bytes);
        runs->count -= count;
        memmove(runs->items, runs->items + count, runs->count * sizeof *runs->items);
        run_list_add(runs, merged);
    }
}
