#include "common/matrix/sum_check.h"

#include "common/base/simd.h"

/* The multiplication spreads the indices, and the xor keeps the weights from being linear. */
static inline uint64_t weight_of(uint32_t index) {
    uint64_t spread = index * GOLDEN_STEP;
    return (spread ^ spread >> 32) | 1;
}

static void add_diagonal(struct sum_check *check, const struct cells *cells) {
    for (uint32_t r = 0; r < cells->row_count; r++)
        for (size_t i = cells->start[r], end = cells->start[r + 1]; i < end; i++)
            if (cells->column[i] == cells->row[r])
                check->on_diagonal += (uint128)cells->value[i] * weight_of(cells->row[r]);
}

static void add_any_cells(struct sum_check *check, const struct cells *cells) {
    for (uint32_t r = 0; r < cells->row_count; r++) {
        uint128 sum = 0, weighted = 0;
        for (size_t i = cells->start[r], end = cells->start[r + 1]; i < end; i++) {
            sum += cells->value[i];
            weighted += (uint128)cells->value[i] * weight_of(cells->column[i]);
        }
        check->by_row += sum * weight_of(cells->row[r]);
        check->by_column += weighted;
    }
}

/* A vectorised add_any_cells(), which multiplies by each 32-bit half of the weights. It makes pmi
 * 20% faster. Returns false, with nothing added, if a frame's sums could exceed 64 bits. */
AVX512 static bool add_small_cells(struct sum_check *check, const struct cells *cells) {
    uint64_t low = 0, high = 0, any = 0;
    for (size_t i = 0, count = cells->count; i < count; i++) {
        uint64_t weight = weight_of(cells->column[i]), value = cells->value[i];
        any |= value;
        low += (value & UINT32_MAX) * (weight & UINT32_MAX);
        high += (value & UINT32_MAX) * (weight >> 32);
    }
    if (any > UINT32_MAX / FRAME_ITEMS) return false;
    check->by_column += ((uint128)high << 32) + low;
    for (uint32_t r = 0; r < cells->row_count; r++) {
        uint64_t sum = 0;
        for (size_t i = cells->start[r], end = cells->start[r + 1]; i < end; i++)
            sum += cells->value[i];
        check->by_row += (uint128)sum * weight_of(cells->row[r]);
    }
    return true;
}

void sum_check_add(struct sum_check *check, const struct cells *cells, const struct sums *sums) {
    if (sums->diagonal.count) add_diagonal(check, cells);
    if (!has_avx512() || !add_small_cells(check, cells)) add_any_cells(check, cells);
}

void sum_check_move(struct sum_check *to, struct sum_check *from) {
    to->by_row += from->by_row;
    to->on_diagonal += from->on_diagonal;
    to->by_column += from->by_column;
    *from = (struct sum_check){0};
}

static uint128 weighted_total(const struct sum_list *list) {
    uint128 total = 0;
    for (uint32_t i = 0; i < list->count; i++) total += list->at[i] * weight_of(i);
    return total;
}

void sum_check_require(const struct sum_check *check, const struct sums *sums, const char *name) {
    if (check->by_row != weighted_total(&sums->rows) ||
        check->by_column != weighted_total(&sums->columns) ||
        check->on_diagonal != weighted_total(&sums->diagonal))
        fail_false_sums(name);
}

void fail_false_sums(const char *name) { fail_damaged(name, "its sums disagree with its cells"); }

void fail_impossible_cell(const char *name) {
    fail(name, "no text has these boolean counts, since a cell is at odds with its words' windows; "
               "subtract only what was added");
}
