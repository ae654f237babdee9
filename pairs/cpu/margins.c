/* If every token had a full window, a word's sums would follow from its frequency. So only the
 * tokens near a break, a gap or an end of the segment are visited, to note the weight they lose.
 * Losses are added modulo 2^64, in which the sums themselves fit. */
#include "pairs/cpu/margins.h"

#include "common/format/id_frame.h"
#include "common/os/pipeline.h"

enum { CENTRE = MAX_REACH + 1 };

struct survey {
    const struct window *window;
    const struct index *index;
    struct segment segment;
    struct sums *sums;
    size_t slices;

    /* The weight at each offset and at all further ones on its side: see weight_from(). */
    uint64_t tails[2 * CENTRE + 1];

    /* For each slice, by id: its row's loss, then, unless they are the same, its columns'. */
    uint64_t *losses;
    size_t stride;
};

static size_t stride_of(const struct window *window) {
    return window->symmetric ? 1 : 1 + (size_t)window->span;
}

size_t margins_thread_bytes(const struct window *window, uint32_t words) {
    return ((size_t)words + ID_FIRST_WORD) * stride_of(window) * sizeof(uint64_t);
}

static uint64_t weight_from(const struct survey *survey, int offset) {
    return survey->tails[CENTRE + offset];
}

static uint64_t *losses_of(const struct survey *survey, size_t slice) {
    return survey->losses + slice * survey->index->ids * survey->stride;
}

/* How many places lie in direction `step` (1 or -1) from `from`, within reach and the segment. */
static int steps_from(const struct survey *survey, ptrdiff_t from, int step) {
    ptrdiff_t room = step > 0 ? (ptrdiff_t)survey->segment.count - 1 - from : from;
    return room < survey->window->reach ? (int)room : survey->window->reach;
}

/* A token `distance` from a wall has no neighbour at that distance or more. */
static void lose_to_wall(const struct survey *survey, uint64_t *losses, ptrdiff_t wall, int step) {
    const struct window *window = survey->window;
    const uint32_t *ids = survey->segment.ids;
    for (int distance = 1, most = steps_from(survey, wall, step); distance <= most; distance++) {
        uint32_t id = ids[wall + (ptrdiff_t)step * distance];
        if (id == ID_BREAK) return;
        uint64_t *loss = losses + id * survey->stride;
        loss[0] += weight_from(survey, -step * distance);
        if (window->positional) {
            for (int d = distance; d <= (step > 0 ? window->right : window->left); d++)
                loss[1 + window_place(window, step * d)] += window->weight[d];
        } else if (!window->symmetric) {
            loss[1] += weight_from(survey, step * distance);
        }
    }
}

static void lose_to_gap(const struct survey *survey, uint64_t *losses, ptrdiff_t gap, int step) {
    const struct window *window = survey->window;
    const uint32_t *ids = survey->segment.ids;
    for (int distance = 1, most = steps_from(survey, gap, step); distance <= most; distance++) {
        int offset = step * distance;
        if (ids[gap + offset] == ID_BREAK) return;
        uint64_t *loss = losses + ids[gap + offset] * survey->stride;
        loss[0] += window_weight(window, -offset);
        if (!window->symmetric && window_weight(window, offset))
            loss[1 + window_place(window, offset)] += window_weight(window, offset);
    }
}

static void survey_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct survey *survey = context;
    const struct index *index = survey->index;
    uint64_t *losses = losses_of(survey, slice);
    for (uint32_t id = ID_BREAK; id <= ID_GAP; id++) {
        const uint32_t *positions = index->positions + index->start[id];
        size_t count = index->start[id + 1] - index->start[id];
        size_t end = slice_start(count, slice + 1, survey->slices);
        for (size_t i = slice_start(count, slice, survey->slices); i < end; i++) {
            (id == ID_BREAK ? lose_to_wall : lose_to_gap)(survey, losses, positions[i], 1);
            (id == ID_BREAK ? lose_to_wall : lose_to_gap)(survey, losses, positions[i], -1);
        }
    }
}

static uint64_t total_loss(const struct survey *survey, size_t id, size_t place) {
    uint64_t loss = 0;
    for (size_t slice = 0; slice < survey->slices; slice++)
        loss += losses_of(survey, slice)[id * survey->stride + place];
    return loss;
}

static void settle_words(void *context, size_t share, unsigned thread) {
    (void)thread;
    const struct survey *survey = context;
    const struct window *window = survey->window;
    uint128 *rows = survey->sums->rows.at, *columns = survey->sums->columns.at;
    size_t words = survey->sums->rows.count, end = slice_start(words, share + 1, survey->slices);
    for (size_t word = slice_start(words, share, survey->slices); word < end; word++) {
        size_t id = word + ID_FIRST_WORD;
        uint64_t frequency = survey->index->start[id + 1] - survey->index->start[id];
        rows[word] = frequency * window->total - total_loss(survey, id, 0);
        if (!window->positional) {
            columns[word] = window->symmetric
                                ? rows[word]
                                : frequency * window->total - total_loss(survey, id, 1);
            continue;
        }
        for (int offset = -window->left; offset <= window->right; offset++) {
            if (offset == 0) continue;
            size_t place = window_place(window, offset);
            columns[word * window->span + place] =
                frequency * window_weight(window, offset) - total_loss(survey, id, 1 + place);
        }
    }
}

/* An end of the segment was taken for a wall. Adds the pairs whose context lies beyond it. */
static void add_crossings(const struct survey *survey, ptrdiff_t wall, int step) {
    const struct window *window = survey->window;
    const uint32_t *ids = survey->segment.ids;
    for (int distance = 1, most = steps_from(survey, wall, step); distance <= most; distance++) {
        const uint32_t *word = &ids[wall + (ptrdiff_t)step * distance];
        if (*word == ID_BREAK) return;
        for (int d = distance; *word != ID_GAP && d <= window->reach; d++) {
            int offset = -step * d;
            if (word[offset] == ID_BREAK) break;
            uint64_t weight = window_weight(window, offset);
            if (word[offset] == ID_GAP || !weight) continue;
            size_t context = word[offset] - ID_FIRST_WORD;
            survey->sums->rows.at[*word - ID_FIRST_WORD] += weight;
            survey->sums->columns.at[context * window->span + window_place(window, offset)] +=
                weight;
        }
    }
}

void margins_compute(struct sums *sums, const struct window *window, const struct index *index,
                     struct segment segment) {
    struct survey survey = {.window = window,
                            .index = index,
                            .segment = segment,
                            .sums = sums,
                            .slices = index_slices(index, segment),
                            .stride = stride_of(window)};
    for (int k = window->reach; k > 0; k--) {
        survey.tails[CENTRE - k] = survey.tails[CENTRE - k - 1] + window_weight(window, -k);
        survey.tails[CENTRE + k] = survey.tails[CENTRE + k + 1] + window_weight(window, k);
    }
    size_t bytes = survey.slices * margins_thread_bytes(window, sums->rows.count);
    survey.losses = pages_map(bytes);

    ptrdiff_t before = -1, after = (ptrdiff_t)segment.count;
    parallel_for(index->threads, survey.slices, survey_slice, &survey);
    lose_to_wall(&survey, survey.losses, before, 1);
    lose_to_wall(&survey, survey.losses, after, -1);
    parallel_for(index->threads, survey.slices, settle_words, &survey);
    add_crossings(&survey, before, 1);
    add_crossings(&survey, after, -1);
    pages_unmap(survey.losses, bytes);
}
