/* Reads a sample's ids a stretch at a time, with `reach` more ids on each side, so that every
 * token's window is whole even at the border between two blocks.
 *
 *     for (windows_start(&windows, samples, number, reach); windows_next(&windows);)
 *         use windows.ids[-reach] up to windows.ids[windows.count + reach]
 */
#ifndef COOC_DRIFT_WINDOWS_H
#define COOC_DRIFT_WINDOWS_H

#include "common/compare/samples.h"
#include "common/format/header.h"

enum { STRETCH_IDS = 2048 };

/* One thread's own. A zeroed struct can be started again and again. */
struct windows {
    const uint32_t *ids;
    size_t count; /* at most STRETCH_IDS */
    size_t reach; /* of a window, to each side */

    /* The module's own. */
    struct sample_reader reader;
    struct buffer text; /* the end of the previous block, and then this block's ids */
    bool has_last_block;
};

void windows_start(struct windows *windows, const struct samples *samples, size_t number,
                   size_t reach);
bool windows_next(struct windows *windows);
void windows_free(struct windows *windows);

/* Writes the ids of a token's contexts, which are the words within reach of it and in its document.
 * Returns how many there are. */
enum { MOST_CONTEXTS = 2 * MAX_REACH };
static inline size_t list_contexts(uint32_t contexts[MOST_CONTEXTS], const uint32_t *token,
                                   size_t reach) {
    size_t count = 0;
    for (const uint32_t *id = token - 1; id >= token - reach && *id != ID_BREAK; id--) {
        contexts[count] = *id;
        count += *id != ID_GAP;
    }
    for (const uint32_t *id = token + 1; id <= token + reach && *id != ID_BREAK; id++) {
        contexts[count] = *id;
        count += *id != ID_GAP;
    }
    return count;
}

/* Writes the number of contexts of each token of the stretch. */
void count_contexts(uint16_t counts[STRETCH_IDS], const struct windows *windows);

#endif
