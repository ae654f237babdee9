#include "pmi/selection.h"

#include "common/base/simd.h"
#include "common/base/top_k.h"
#include "common/lexicon/chosen_words.h"

uint32_t select_rows(struct selection *selection, const struct words *rows,
                     const struct words *list, const char *list_name) {
    warn_of_absent(list, list_name, "row", rows, rows);
    selection->rows = mark_listed(rows, list);
    uint32_t chosen = 0;
    for (uint32_t row = 0; row < rows->count; row++) chosen += selection->rows[row];
    return chosen;
}

/* Goes on from cell `first`, with `kept` of those before it closed up. */
static size_t keep_positive_from(size_t first, size_t kept, uint32_t *columns, float *scores,
                                 size_t count) {
    for (size_t i = first; i < count; i++) {
        float score = scores[i];
        columns[kept] = columns[i];
        scores[kept] = score;
        kept += score > 0;
    }
    return kept;
}

#ifdef __x86_64__
/* This form makes pmi -p 7% faster. */
AVX512 static size_t keep_positive_avx512(uint32_t *columns, float *scores, size_t count) {
    enum { LANES = 16 };
    size_t i = 0, kept = 0;
    for (; i + LANES <= count; i += LANES) {
        __m512 some = _mm512_loadu_ps(scores + i);
        __mmask16 stay = _mm512_cmp_ps_mask(some, _mm512_setzero_ps(), _CMP_GT_OQ);
        _mm512_storeu_ps(scores + kept, _mm512_maskz_compress_ps(stay, some));
        _mm512_storeu_si512(columns + kept,
                            _mm512_maskz_compress_epi32(stay, _mm512_loadu_si512(columns + i)));
        kept += (size_t)__builtin_popcount(stay);
    }
    return keep_positive_from(i, kept, columns, scores, count);
}
#endif

size_t keep_positive(uint32_t *columns, float *scores, size_t count) {
#ifdef __x86_64__
    if (has_avx512()) return keep_positive_avx512(columns, scores, count);
#endif
    return keep_positive_from(0, 0, columns, scores, count);
}

/* The score of the `top`-th cell, or a lower one that admits no further cell. It is found a bit at
 * a time: counting goes in vectors, so many counts are still quicker than one quickselect. */
SPECIALISED float least_of_top(size_t top, const float *scores, size_t count) {
    uint32_t least = 0, reaching = 0;
    for (uint32_t bit = UINT32_C(1) << 31; bit && reaching != top; bit >>= 1) {
        float bound = float_of_rank(least | bit);
        reaching = 0;
        for (size_t i = 0; i < count; i++) reaching += scores[i] >= bound;
        least |= reaching >= top ? bit : 0;
    }
    return float_of_rank(least);
}

IN_TWO_FORMS(float, least_of_top, (size_t top, const float *scores, size_t count),
             (top, scores, count))

size_t keep_highest(size_t top, uint32_t *columns, float *scores, size_t count) {
    if (count <= top) return count;
    float least = FASTEST(least_of_top)(top, scores, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        float score = scores[i];
        columns[kept] = columns[i];
        scores[kept] = score;
        kept += score >= least;
    }
    return kept;
}
