#include "common/linalg/panel_product.h"

#include "common/base/simd.h"

#define UNROLLED _Pragma("GCC unroll 8")

/* Defines panel_multiply_FORM() for vectors of LANES floats. It works on tiles of the result that
 * are ROWS rows by two vectors, whose sums stay in registers. */
#define PANEL_FORM(form, TARGET, LANES, ROWS)                                                      \
    __attribute__(TARGET)                                                                          \
    SPECIALISED void tile_##form(struct panel_product p, size_t row, size_t rows, size_t column) { \
        typedef float lanes                                                                        \
            __attribute__((vector_size((LANES) * sizeof(float)), aligned(4), may_alias));          \
        lanes sums[ROWS][2] = {0};                                                                 \
        const float *next = p.next + row * p.terms;                                                \
        for (size_t term = 0; term < p.terms; term++) {                                            \
            const float *values = p.matrix + row * p.row_step + term * p.term_step;                \
            const lanes *panel = (const lanes *)(p.panel + term * p.panel_step + column);          \
            __builtin_prefetch(next + term * rows, 0, 2);                                          \
            UNROLLED for (size_t i = 0; i < rows; i++) {                                           \
                sums[i][0] += values[i * p.row_step] * panel[0];                                   \
                sums[i][1] += values[i * p.row_step] * panel[1];                                   \
            }                                                                                      \
        }                                                                                          \
        float sign = p.use == SUBTRACT_FROM_RESULT ? -1 : 1;                                       \
        UNROLLED for (size_t i = 0; i < rows; i++) {                                               \
            lanes *result = (lanes *)(p.result + (row + i) * PANEL_WIDTH + column);                \
            if (p.use == REPLACE_RESULT) result[0] = result[1] = (lanes){0};                       \
            result[0] += sign * sums[i][0];                                                        \
            result[1] += sign * sums[i][1];                                                        \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    __attribute__(TARGET) static void panel_multiply_##form(struct panel_product p) {              \
        for (size_t row = 0; row < p.rows; row += p.rows - row < (ROWS) ? 1 : (ROWS))              \
            for (size_t column = 0; column < PANEL_WIDTH; column += 2 * (size_t)(LANES))           \
                if (p.rows - row < (ROWS))                                                         \
                    tile_##form(p, row, 1, column);                                                \
                else                                                                               \
                    tile_##form(p, row, ROWS, column);                                             \
    }

PANEL_FORM(portable, (), 4, 4)
#ifdef __x86_64__
PANEL_FORM(avx2, (WIDE_AVX2), 8, 4)
PANEL_FORM(avx512, (WIDE_AVX512), 16, 8) /* makes svd 25% faster on a Xeon */
#endif

void panel_multiply(const struct panel_product *product) {
    struct panel_product copy = *product;
    if (!copy.next) copy.next = copy.matrix;
    WIDEST(panel_multiply)(copy);
}
