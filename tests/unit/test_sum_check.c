/* Cells agree with their sums, and not once a count has moved, at each size of value. */
#include "common/matrix/sum_check.h"

#include "tests/unit/check.h"

enum { ROWS = 4, COLUMNS = FRAME_ITEMS / ROWS };

static struct cells cells;
static uint128 row_sums[ROWS], column_sums[COLUMNS];

/* A full frame of values just below `end`, which is where a sum is likeliest to overflow. */
static void fill(uint64_t end) {
    uint64_t state = 1;
    cells_clear(&cells);
    memset(row_sums, 0, sizeof row_sums);
    memset(column_sums, 0, sizeof column_sums);
    for (uint32_t row = 0; row < ROWS; row++)
        for (uint32_t column = 0; column < COLUMNS; column++) {
            uint64_t value = end - 1 - check_random(&state) % 2;
            cells.column[cells.count] = column;
            cells.value[cells.count] = value;
            cells_extend(&cells, row, 1);
            row_sums[row] += value;
            column_sums[column] += value;
        }
}

int main(void) {
    struct sums sums = {.rows = {row_sums, ROWS}, .columns = {column_sums, COLUMNS}};
    for (unsigned bits = 2; bits < 64; bits++) {
        fill((uint64_t)1 << bits);
        struct sum_check check = {0}, moved = {0};
        sum_check_add(&check, &cells, &sums);
        sum_check_require(&check, &sums, "the cells");

        cells.value[0]++;
        cells.value[1]--;
        sum_check_add(&moved, &cells, &sums);
        CHECK(moved.by_row == check.by_row && moved.by_column != check.by_column);
    }
    return 0;
}
