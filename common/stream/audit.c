#include "common/stream/audit.h"

/* The golden ratio's 64 bits spread the indices; the fold keeps the weights off a straight line. */
static inline uint64_t weight_of(uint32_t index) {
    uint64_t spread = index * GOLDEN_STEP;
    return (spread ^ spread >> 32) | 1;
}

uint128 audit_cells(struct audit *audit, uint32_t row, const uint32_t *columns,
                    const uint64_t *values, size_t count) {
    uint128 sum = 0, weighted = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        weighted += (uint128)values[i] * weight_of(columns[i]);
    }
    audit->by_row += sum * weight_of(row);
    audit->by_column += weighted;
    return sum;
}

void audit_merge(struct audit *audit, const struct audit *other) {
    audit->by_row += other->by_row;
    audit->by_column += other->by_column;
}

static uint128 weighted_total(const struct sum_list *list) {
    uint128 total = 0;
    for (uint32_t i = 0; i < list->count; i++) total += list->at[i] * weight_of(i);
    return total;
}

void audit_require(const struct audit *audit, const struct sums *sums, const char *name) {
    if (audit->by_row != weighted_total(&sums->rows) ||
        audit->by_column != weighted_total(&sums->columns))
        fail_false_sums(name);
}

void fail_false_sums(const char *name) { fail_damaged(name, "its sums disagree with its cells"); }
