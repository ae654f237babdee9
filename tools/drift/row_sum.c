#include "tools/drift/row_sum.h"

#include "common/base/simd.h"

#define UNROLLED _Pragma("GCC unroll 8")

enum { MOST_VECTORS = 8 };

/* Defines add_rows_FORM() for vectors of LANES doubles. It takes as many columns at a time as stay
 * in registers. Left to vectorise plain loops, GCC made code that took three times as long. */
/* clang-format off */
#define ROW_SUM_FORM(form, TARGET, LANES, WIDEN)                                                   \
    __attribute__(TARGET)                                                                          \
    SPECIALISED void add_columns_##form(double *sum, const float *values, size_t row_size,         \
                                        const uint32_t *ids, size_t count, size_t width) {         \
        typedef double lanes                                                                       \
            __attribute__((vector_size((LANES) * sizeof(double)), aligned(8), may_alias));         \
        lanes totals[MOST_VECTORS] = {0};                                                          \
        for (size_t k = 0; k < count; k++) {                                                       \
            const float *row = values + ids[k] * row_size;                                         \
            UNROLLED for (size_t i = 0; i < width; i++) totals[i] += WIDEN(row + i * (LANES));     \
        }                                                                                          \
        UNROLLED for (size_t i = 0; i < width; i++) ((lanes *)sum)[i] += totals[i];                \
    }                                                                                              \
                                                                                                   \
    __attribute__(TARGET)                                                                          \
    static void add_rows_##form(double *sum, const float *values, size_t row_size,                 \
                                const uint32_t *ids, size_t count) {                               \
        size_t at = 0;                                                                             \
        UNROLLED for (size_t width = MOST_VECTORS; width; width /= 2)                              \
            for (; at + width * (LANES) <= row_size; at += width * (LANES))                        \
                add_columns_##form(sum + at, values + at, row_size, ids, count, width);            \
    }
/* clang-format on */

#define WIDEN_2(from) ((lanes){(from)[0], (from)[1]})
ROW_SUM_FORM(portable, (), 2, WIDEN_2)

#ifdef __x86_64__
#define WIDEN_4(from) _mm256_cvtps_pd(_mm_loadu_ps(from))
#define WIDEN_8(from) _mm512_cvtps_pd(_mm256_loadu_ps(from))
ROW_SUM_FORM(avx2, (WIDE_AVX2), 4, WIDEN_4)
ROW_SUM_FORM(avx512, (WIDE_AVX512), 8, WIDEN_8) /* makes drift 5% faster */
#endif

void add_context_rows(double *sum, const struct context_vectors *vectors, const uint32_t *ids,
                      size_t count) {
    WIDEST(add_rows)(sum, vectors->values, vectors->row_size, ids, count);
}
