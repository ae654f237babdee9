#include "pmi/top.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* Bits 63-32: the score, in a form that orders as an integer. Bits 31-0: the column, inverted.
 * So the better cell has the higher rank, and no two in a row have the same. */
static inline uint64_t rank_of(uint32_t column, const float *score) {
    uint32_t bits = load32(score), sign = UINT32_C(1) << 31;
    uint32_t ordered = bits ^ (bits & sign ? UINT32_MAX : sign);
    return (uint64_t)ordered << 32 | (uint32_t)~column;
}

/* Moves the ranks above `pivot` to the front, and counts them. A branch here would be a guess. */
static size_t partition(uint64_t *ranks, size_t count, uint64_t pivot) {
    size_t above = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t rank = ranks[i];
        ranks[i] = ranks[above];
        ranks[above] = rank;
        above += rank > pivot;
    }
    return above;
}

/* Quickselect: the rank that has `higher` others above it. Scores often rise along a row, so the
 * pivot's place is scrambled. */
static uint64_t select_rank(uint64_t *ranks, size_t count, size_t higher) {
    for (;;) {
        size_t place = (ranks[0] * GOLDEN_STEP >> 32) * count >> 32;
        uint64_t pivot = ranks[place];
        ranks[place] = ranks[--count];
        size_t above = partition(ranks, count, pivot);
        if (above == higher) return pivot;
        if (above > higher) {
            count = above;
        } else {
            ranks += above;
            count -= above;
            higher -= above + 1;
        }
    }
}

size_t top_keep(size_t top, uint32_t *columns, float *scores, size_t count, uint64_t *scratch) {
    if (count <= top) return count;
    for (size_t i = 0; i < count; i++) scratch[i] = rank_of(columns[i], &scores[i]);
    uint64_t least = select_rank(scratch, count, top - 1);

    size_t kept = 0;
    for (size_t i = 0; kept < top; i++) {
        bool keep = rank_of(columns[i], &scores[i]) >= least;
        columns[kept] = columns[i];
        scores[kept] = scores[i];
        kept += keep;
    }
    return kept;
}

static void prune(struct split_row *split, size_t top) {
    split->count = top_keep(top, split->columns, split->scores, split->count, split->scratch);
}

void split_row_add(struct split_row *split, size_t top, const uint32_t *columns,
                   const float *scores, size_t count) {
    if (count == 0) return;
    if (split->count + count > split->capacity) {
        split->columns =
            grow(split->columns, &split->capacity, split->count + count, sizeof *split->columns);
        split->scores = reallocate(split->scores, split->capacity, sizeof *split->scores);
        split->scratch = reallocate(split->scratch, split->capacity, sizeof *split->scratch);
    }
    memcpy(split->columns + split->count, columns, count * sizeof *columns);
    memcpy(split->scores + split->count, scores, count * sizeof *scores);
    split->count += count;

    /* Each pruning drops at least half, which keeps the work in step with the row's length. */
    if (split->count / 2 >= top) prune(split, top);
}

void split_row_pack(struct split_row *split, size_t top, struct cells *cells, struct buffer *out) {
    prune(split, top);
    for (size_t at = 0; at < split->count; at += FRAME_ITEMS) {
        size_t count = min64(FRAME_ITEMS, split->count - at);
        memcpy(cells->column, split->columns + at, count * sizeof *cells->column);
        memcpy(cells->score, split->scores + at, count * sizeof *cells->score);
        cells_extend(cells, split->row, (uint32_t)count);
        cells_pack(out, cells, STREAM_SCORES);
    }
    split_row_clear(split);
}

void split_row_free(struct split_row *split) {
    free(split->columns);
    free(split->scores);
    free(split->scratch);
}
