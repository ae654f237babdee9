#include "pmi/selection.h"

#include "common/base/memory.h"
#include "common/lexicon/word_index.h"

#include <stdlib.h>

uint32_t select_rows(struct selection *selection, const struct words *rows,
                     const struct words *list, const char *list_name) {
    uint32_t *ids = find_words(rows, list);
    selection->rows = allocate_zeroed(rows->count, sizeof *selection->rows);
    uint32_t chosen = 0, unknown = 0;
    struct word example = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t row = ids[i];
        if (row == NO_WORD) {
            if (unknown++ == 0) example = words_at(list, i);
        } else if (!selection->rows[row]) {
            selection->rows[row] = true;
            chosen++;
        }
    }
    free(ids);
    if (unknown)
        warning(list_name,
                "the counts have no row for %u of these words, such as '%.*s'; "
                "check their spelling and case against `decode --to rows`",
                unknown, (int)example.size, example.text);
    return chosen;
}

/* A search, and not min_count * denominator, which rounds: 0.07 * 100 is above 7. */
void select_min_count(struct selection *selection, double min_count, uint64_t denominator) {
    selection->too_small = 0;
    for (uint64_t bit = UINT64_C(1) << 63; bit; bit >>= 1)
        if ((double)(selection->too_small | bit) / (double)denominator < min_count)
            selection->too_small |= bit;
}

size_t keep_frequent(uint64_t too_small, uint32_t *columns, uint64_t *values, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t value = values[i];
        columns[kept] = columns[i];
        values[kept] = value;
        kept += value > too_small;
    }
    return kept;
}

size_t keep_positive(uint32_t *columns, float *scores, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        float score = scores[i];
        columns[kept] = columns[i];
        scores[kept] = score;
        kept += score > 0;
    }
    return kept;
}
