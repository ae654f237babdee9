#include "pmi/selection.h"

#include "common/base/simd.h"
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
