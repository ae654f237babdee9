/* If every token had a full window, a word's sums would follow from its frequency. So only the
 * tokens near a break, a gap or an end of the segment are visited, to note the weight they lose.
 * The losses to breaks give the full sums, and adding the losses to gaps gives the matrix's own.
 * Losses may wrap modulo 2^64, since the final sums fit 64 bits. */
#include "pairs/cpu/segment_sums.h"

#include "common/format/id_frame.h"
#include "common/threads/pipeline.h"

enum { CENTRE = MAX_REACH + 1 };

struct summing {
    const struct window *window;
    const struct word_positions *index;
    struct segment segment;
    struct sums *sums;
    size_t slices;
    uint32_t cause; /* of the losses that are being noted: ID_BREAK or ID_GAP */

    /* For each offset, the total weight from there outwards: see weight_from(). */
    uint64_t tails[2 * CENTRE + 1];

    /* For each slice and id: the row's loss, then the columns' unless the window is symmetric. */
    uint64_t *losses;
    size_t stride;
};

static size_t stride_of(const struct window *window) {
    return window->symmetric ? 1 : 1 + (size_t)window->span;
}

size_t segment_sums_thread_bytes(const struct window *window, uint32_t words) {
    return ((size_t)words + ID_FIRST_WORD) * stride_of(window) * sizeof(uint64_t);
}

static uint64_t weight_from(const struct summing *summing, int offset) {
    return summing->tails[CENTRE + offset];
}

static uint64_t *losses_of(const struct summing *summing, size_t slice) {
    return summing->losses + slice * summing->index->ids * summing->stride;
}

/* How many places lie in direction `step` (1 or -1) from `from`, within reach and the segment. */
static int steps_from(const struct summing *summing, ptrdiff_t from, int step) {
    ptrdiff_t room = step > 0 ? (ptrdiff_t)summing->segment.count - 1 - from : from;
    return room < summing->window->reach ? (int)room : summing->window->reach;
}

/* A token `distance` from a boundary has no neighbour at that distance or more. */
static void lose_to_boundary(const struct summing *summing, uint64_t *losses, ptrdiff_t boundary,
                             int step) {
    const struct window *window = summing->window;
    const uint32_t *ids = summing->segment.ids;
    for (int distance = 1, most = steps_from(summing, boundary, step); distance <= most;
         distance++) {
        uint32_t id = ids[boundary + (ptrdiff_t)step * distance];
        if (id == ID_BREAK) return;
        uint64_t *loss = losses + id * summing->stride;
        loss[0] += weight_from(summing, -step * distance);
        if (window->positional) {
            for (int d = distance; d <= (step > 0 ? window->right : window->left); d++)
                loss[1 + window_place(window, step * d)] += window->weight[d];
        } else if (!window->symmetric) {
            loss[1] += weight_from(summing, step * distance);
        }
    }
}

static void lose_to_gap(const struct summing *summing, uint64_t *losses, ptrdiff_t gap, int step) {
    const struct window *window = summing->window;
    const uint32_t *ids = summing->segment.ids;
    for (int distance = 1, most = steps_from(summing, gap, step); distance <= most; distance++) {
        int offset = step * distance;
        if (ids[gap + offset] == ID_BREAK) return;
        uint64_t *loss = losses + ids[gap + offset] * summing->stride;
        loss[0] += window_weight(window, -offset);
        if (!window->symmetric && window_weight(window, offset))
            loss[1 + window_place(window, offset)] += window_weight(window, offset);
    }
}

static void note_losses(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct summing *summing = context;
    const struct word_positions *index = summing->index;
    uint64_t *losses = losses_of(summing, slice);
    uint32_t cause = summing->cause;
    const uint32_t *positions = index->positions + index->start[cause];
    size_t count = id_frequency(index, cause), end = slice_start(count, slice + 1, summing->slices);
    for (size_t i = slice_start(count, slice, summing->slices); i < end; i++) {
        (cause == ID_BREAK ? lose_to_boundary : lose_to_gap)(summing, losses, positions[i], 1);
        (cause == ID_BREAK ? lose_to_boundary : lose_to_gap)(summing, losses, positions[i], -1);
    }
}

static uint64_t total_loss(const struct summing *summing, size_t id, size_t place) {
    uint64_t loss = 0;
    for (size_t slice = 0; slice < summing->slices; slice++)
        loss += losses_of(summing, slice)[id * summing->stride + place];
    return loss;
}

static void sum_words(void *context, size_t share, unsigned thread) {
    (void)thread;
    const struct summing *summing = context;
    const struct window *window = summing->window;
    const struct sums *sums = summing->sums;
    uint128 *rows = (summing->cause == ID_BREAK ? sums->full_rows : sums->rows).at;
    uint128 *columns = (summing->cause == ID_BREAK ? sums->full_columns : sums->columns).at;
    size_t words = summing->sums->rows.count, end = slice_start(words, share + 1, summing->slices);
    for (size_t word = slice_start(words, share, summing->slices); word < end; word++) {
        size_t id = word + ID_FIRST_WORD;
        uint64_t frequency = id_frequency(summing->index, id);
        rows[word] = frequency * window->total - total_loss(summing, id, 0);
        if (!window->positional) {
            columns[word] = window->symmetric
                                ? rows[word]
                                : frequency * window->total - total_loss(summing, id, 1);
            continue;
        }
        for (int offset = -window->left; offset <= window->right; offset++) {
            if (offset == 0) continue;
            size_t place = window_place(window, offset);
            columns[word * window->span + place] =
                frequency * window_weight(window, offset) - total_loss(summing, id, 1 + place);
        }
    }
}

static void add_pair(const struct summing *summing, uint32_t word, uint32_t context, int offset) {
    const struct window *window = summing->window;
    struct sums *sums = summing->sums;
    uint64_t weight = window_weight(window, offset);
    if (!weight) return;
    size_t row = word - ID_FIRST_WORD;
    size_t column = (size_t)(context - ID_FIRST_WORD) * window->span + window_place(window, offset);
    sums->full_total += weight;
    if (word != ID_GAP) sums->full_rows.at[row] += weight;
    if (context != ID_GAP) sums->full_columns.at[column] += weight;
    if (word == ID_GAP || context == ID_GAP) return;
    sums->rows.at[row] += weight;
    sums->columns.at[column] += weight;
}

/* The segment's end was treated as a break. This adds the pairs whose context lies beyond it. */
static void add_crossings(const struct summing *summing, ptrdiff_t boundary, int step) {
    const uint32_t *ids = summing->segment.ids;
    for (int distance = 1, most = steps_from(summing, boundary, step); distance <= most;
         distance++) {
        const uint32_t *word = &ids[boundary + (ptrdiff_t)step * distance];
        if (*word == ID_BREAK) return;
        for (int d = distance; d <= summing->window->reach; d++) {
            int offset = -step * d;
            if (word[offset] == ID_BREAK) break;
            add_pair(summing, *word, word[offset], offset);
        }
    }
}

static void sum_after_losses(struct summing *summing, uint32_t cause) {
    summing->cause = cause;
    parallel_for(summing->index->threads, summing->slices, note_losses, summing);
    parallel_for(summing->index->threads, summing->slices, sum_words, summing);
}

void segment_sums(struct sums *sums, const struct window *window,
                  const struct word_positions *index, struct segment segment) {
    struct summing summing = {.window = window,
                              .index = index,
                              .segment = segment,
                              .sums = sums,
                              .slices = index->slices,
                              .stride = stride_of(window)};
    for (int k = window->reach; k > 0; k--) {
        summing.tails[CENTRE - k] = summing.tails[CENTRE - k - 1] + window_weight(window, -k);
        summing.tails[CENTRE + k] = summing.tails[CENTRE + k + 1] + window_weight(window, k);
    }
    size_t bytes = summing.slices * segment_sums_thread_bytes(window, sums->rows.count);
    summing.losses = pages_map(bytes);

    ptrdiff_t before = -1, after = (ptrdiff_t)segment.count;
    lose_to_boundary(&summing, summing.losses, before, 1);
    lose_to_boundary(&summing, summing.losses, after, -1);
    sum_after_losses(&summing, ID_BREAK);
    uint64_t of_gaps =
        id_frequency(index, ID_GAP) * window->total - total_loss(&summing, ID_GAP, 0);
    sums->full_total = sum_list_total(&sums->full_rows) + of_gaps;
    sum_after_losses(&summing, ID_GAP);
    add_crossings(&summing, before, 1);
    add_crossings(&summing, after, -1);
    pages_unmap(summing.losses, bytes);
}
