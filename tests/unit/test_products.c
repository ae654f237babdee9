/* Dense and sparse products equal plain loops. The values are small integers, so every form of the
 * loops must give the exact result. */
#include "common/base/memory.h"
#include "common/linalg/sparse_product.h"
#include "tests/unit/check.h"

#include <string.h>

static uint64_t state = 1;

static float draw_value(void) { return (float)(check_random(&state) % 15) - 7; }

static float *draw_values(size_t count) {
    float *values = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++) values[i] = draw_value();
    return values;
}

static void check_dense(struct panel_product p) {
    float *matrix = draw_values(p.rows * p.terms), *panel = draw_values(p.terms * p.panel_step);
    float *before = draw_values(p.rows * PANEL_WIDTH);
    p.matrix = matrix;
    p.panel = panel;
    p.result = allocate(p.rows * PANEL_WIDTH, sizeof(float));
    memcpy(p.result, before, p.rows * PANEL_WIDTH * sizeof(float));
    panel_multiply(&p);
    for (size_t i = 0; i < p.rows * PANEL_WIDTH; i++) {
        float sum = 0;
        for (size_t term = 0; term < p.terms; term++)
            sum += matrix[i / PANEL_WIDTH * p.row_step + term * p.term_step] *
                   panel[term * p.panel_step + i % PANEL_WIDTH];
        float wanted[] = {[REPLACE_RESULT] = sum, before[i] + sum, before[i] - sum};
        CHECK(p.result[i] == wanted[p.use]);
    }
    free(matrix);
    free(panel);
    free(before);
    free(p.result);
}

/* One row in `rarity` has cells, at up to `longest` columns. */
static void check_sparse(uint32_t rows, uint32_t columns, uint32_t longest, unsigned rarity,
                         unsigned threads) {
    struct csr matrix = {
        rows, columns, allocate_zeroed(rows + 1, sizeof(uint64_t)),
        .cells = allocate_zeroed(rows * longest + CSR_PADDING, sizeof(struct csr_cell))};
    float *panel = draw_values(columns * PANEL_WIDTH), *result = draw_values(rows * PANEL_WIDTH);
    float *wanted = allocate_zeroed(rows * PANEL_WIDTH, sizeof *wanted);
    for (uint32_t row = 0, count = 0; row < rows; matrix.starts[++row] = count)
        for (uint32_t i = 0, column = 0; i < longest && row % rarity == 0; i++) {
            column += 1 + (uint32_t)(check_random(&state) % (columns / (1 + row % longest)));
            if (column >= columns) break;
            struct csr_cell cell = matrix.cells[count++] = (struct csr_cell){column, draw_value()};
            for (size_t j = 0; j < PANEL_WIDTH; j++)
                wanted[row * PANEL_WIDTH + j] += cell.value * panel[column * PANEL_WIDTH + j];
        }

    struct sparse_factor *factor = sparse_factor_open(&matrix, threads);
    sparse_multiply(factor, panel, result);
    for (size_t i = 0; i < rows * PANEL_WIDTH; i++) CHECK(result[i] == wanted[i]);
    sparse_factor_close(factor);
    free(matrix.starts);
    free(matrix.cells);
    free(panel);
    free(result);
    free(wanted);
}

int main(void) {
    for (size_t rows = 1; rows < 20; rows++)
        for (unsigned use = REPLACE_RESULT; use <= SUBTRACT_FROM_RESULT; use++) {
            check_dense((struct panel_product){rows, 7, NULL, 7, 1, .panel_step = 32, .use = use});
            check_dense(
                (struct panel_product){rows, 33, NULL, 1, rows, .panel_step = 96, .use = use});
        }
    for (unsigned threads = 1; threads <= 3; threads += 2) {
        check_sparse(1, 5, 1, 1, threads);
        check_sparse(300, 9000, 200, 1, threads);
        check_sparse(7000, 150, 100, 9, threads);
    }
    return 0;
}
