/* Every measure has the same bits with and without vector code, and however a row is cut. */
#include "common/base/bytes.h"
#include "common/matrix/measure.h"
#include "tests/unit/check.h"

enum { ROWS = 4, COLUMNS = 701, CUT = 299 };

static uint32_t columns[COLUMNS];
static uint64_t values[ROWS][COLUMNS];
static uint128 row_sums[ROWS], column_sums[COLUMNS];

static void draw_matrix(unsigned value_bits) {
    uint64_t state = value_bits;
    memset(row_sums, 0, sizeof row_sums);
    memset(column_sums, 0, sizeof column_sums);
    for (uint32_t row = 0; row < ROWS; row++)
        for (uint32_t column = 0; column < COLUMNS; column++) {
            uint64_t value = check_random(&state) >> (64 - value_bits) | 1;
            columns[column] = column;
            values[row][column] = value;
            row_sums[row] += value;
            column_sums[column] += value;
        }
}

static void check_twins(struct formula formula) {
    struct sums sums = {.rows = {row_sums, ROWS}, .columns = {column_sums, COLUMNS}};
    struct scorer *scorer = scorer_new(&formula, own_expectation(&sums), 60),
                  *twin = scorer_new(&formula, own_expectation(&sums), 60);
    scorer_use_portable(twin);
    for (uint32_t row = 0; row < ROWS; row++) {
        float whole[COLUMNS], cut[COLUMNS];
        CHECK(scorer_score(scorer, row, columns, values[row], COLUMNS, whole));
        CHECK(scorer_score(twin, row, columns, values[row], CUT, cut));
        CHECK(scorer_score(twin, row, columns + CUT, values[row] + CUT, COLUMNS - CUT, cut + CUT));
        for (size_t i = 0; i < COLUMNS; i++) CHECK_EQUAL(load32(&cut[i]), load32(&whole[i]));
    }
    scorer_free(scorer);
    scorer_free(twin);
}

int main(void) {
    for (unsigned bits = 4; bits <= 64; bits += 30) {
        draw_matrix(bits);
        for (enum measure measure = MEASURE_PMI; measure <= MEASURE_LLR; measure++)
            check_twins((struct formula){.measure = measure, .cds = 1, .shift = 1});
        check_twins((struct formula){.cds = 0.75, .shift = 5, .base = BASE_2});
    }
    return 0;
}
