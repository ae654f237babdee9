#include "pmi/selection.h"

#include "common/lexicon/chosen_words.h"

uint32_t select_rows(struct selection *selection, const struct words *rows,
                     const struct words *list, const char *list_name) {
    warn_of_absent(list, list_name, "row", rows, rows);
    selection->rows = mark_listed(rows, list);
    uint32_t chosen = 0;
    for (uint32_t row = 0; row < rows->count; row++) chosen += selection->rows[row];
    return chosen;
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
