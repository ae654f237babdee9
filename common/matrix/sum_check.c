#include "common/matrix/sum_check.h"

/* The golden ratio's 64 bits spread the indices; the fold keeps the weights off a straight line. */
static inline uint64_t weight_of(uint32_t index) {
    uint64_t spread = index * GOLDEN_STEP;
    return (spread ^ spread >> 32) | 1;
}

uint128 sum_check_add(struct sum_check *sum_check, uint32_t row, const uint32_t *columns,
                      const uint64_t *values, size_t count) {
    uint128 sum = 0, weighted = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        weighted += (uint128)values[i] * weight_of(columns[i]);
    }
    sum_check->by_row += sum * weight_of(row);
    sum_check->by_column += weighted;
    return sum;
}

void sum_check_merge(struct sum_check *sum_check, const struct sum_check *other) {
    sum_check->by_row += other->by_row;
    sum_check->by_column += other->by_column;
}

static uint128 weighted_total(const struct sum_list *list) {
    uint128 total = 0;
    for (uint32_t i = 0; i < list->count; i++) total += list->at[i] * weight_of(i);
    return total;
}

void sum_check_require(const struct sum_check *sum_check, const struct sums *sums,
                       const char *name) {
    if (sum_check->by_row != weighted_total(&sums->rows) ||
        sum_check->by_column != weighted_total(&sums->columns))
        fail_false_sums(name);
}

void fail_false_sums(const char *name) { fail_damaged(name, "its sums disagree with its cells"); }
