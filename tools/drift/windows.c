#include "tools/drift/windows.h"

static uint32_t *text_end(const struct windows *windows) {
    return (void *)(windows->text.data + windows->text.size);
}

static void add_breaks(struct windows *windows) {
    size_t bytes = windows->reach * sizeof *windows->ids;
    memset(buffer_room(&windows->text, bytes), ID_BREAK, bytes);
    windows->text.size += bytes;
}

void windows_start(struct windows *windows, const struct samples *samples, size_t number,
                   size_t reach) {
    sample_start(&windows->reader, samples, number);
    windows->reach = reach;
    windows->text.size = windows->count = 0;
    windows->has_last_block = false;
    add_breaks(windows);
    windows->ids = text_end(windows);
}

/* Keeps the ids that are yet to be visited and the window on their left, and appends more. */
static void read_on(struct windows *windows) {
    const uint32_t *kept = windows->ids - windows->reach;
    windows->text.size = (size_t)(text_end(windows) - kept) * sizeof *kept;
    memmove(windows->text.data, kept, windows->text.size);
    windows->has_last_block = !sample_next(&windows->reader);
    if (windows->has_last_block)
        add_breaks(windows);
    else
        buffer_append(&windows->text, windows->reader.ids, windows->reader.count * sizeof *kept);
    windows->ids = (const uint32_t *)(void *)windows->text.data + windows->reach;
}

bool windows_next(struct windows *windows) {
    windows->ids += windows->count;
    while (windows->ids >= text_end(windows) - windows->reach) {
        if (windows->has_last_block) return false;
        read_on(windows);
    }
    windows->count =
        min64(STRETCH_IDS, (size_t)(text_end(windows) - windows->reach - windows->ids));
    return true;
}

void windows_free(struct windows *windows) {
    sample_reader_free(&windows->reader);
    buffer_free(&windows->text);
}

/* It takes one distance at a time for the whole stretch, in loops that the compiler vectorises. */
void count_contexts(uint16_t counts[STRETCH_IDS], const struct windows *windows) {
    size_t count = windows->count, reach = windows->reach;
    uint8_t kinds[STRETCH_IDS + MOST_CONTEXTS]; /* each id, with all words alike */
    const uint32_t *ids = windows->ids - reach;
    for (size_t i = 0; i < count + 2 * reach; i++)
        kinds[i] = (uint8_t)((ids[i] > ID_BREAK) + (ids[i] > ID_GAP));

    memset(counts, 0, count * sizeof *counts);
    for (ptrdiff_t step = -1; step <= 1; step += 2) {
        uint8_t is_open[STRETCH_IDS]; /* the window has met no break so far */
        memset(is_open, 1, count);
        const uint8_t *near = kinds + reach;
        for (size_t distance = 1; distance <= reach; distance++) {
            near += step;
            for (size_t i = 0; i < count; i++) {
                is_open[i] &= near[i] != ID_BREAK;
                counts[i] = (uint16_t)(counts[i] + (is_open[i] & (near[i] == ID_FIRST_WORD)));
            }
        }
    }
}
