/* A measure is a few plain loops over a block of cells, for the compiler to vectorise. They are
 * compiled for several processors; no loop sums across cells, so all give the same bits. */
#include "common/matrix/measure.h"

#include "common/base/logarithm.h"
#include "common/base/memory.h"
#include "common/base/simd.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

const char *const measure_names[] = {"pmi", "lmi", "npmi", "tscore", "llr", NULL};
const char *const base_names[] = {"e", "2", "10", NULL};

/* Cells are scored this many at a time, so that intermediate results stay in the L1 cache. */
enum { BLOCK = 256 };

/* Two products that differ by no more than this share differ by rounding alone. Calling them equal
 * is what gives a cell that matches its expectation a score of exactly 0. */
#define ROUNDING (8 * DBL_EPSILON)

/* Without the shift, PMI's ratio is within a factor of 2^200 of 1. Clamping the shift to within
 * SHIFT_LIMIT of 1 prevents overflow, and leaves the shifted ratio on the same side of 1. */
#define SHIFT_LIMIT 0x1p400

/* Up to BLOCK cells of one row. */
struct block {
    uint128 row_sum;
    const uint32_t *columns;
    const uint64_t *values;
    size_t count;
};

/* Counts and sums are in the stream's own units, 1/denominator, which cancel in every ratio. */
struct scorer {
    enum measure measure;
    const uint128 *row_sums, *column_sums;
    uint128 total;
    double unit;
    double *smoothed;      /* C^a for each column */
    double smoothed_total; /* Z */
    double shift;          /* k, clamped by SHIFT_LIMIT */
    double shift_rest;     /* corrects the logarithm for the clamping; usually 0 */
    double per_nat;        /* 1 / ln(base) */
    bool (*score_block)(const struct scorer *scorer, struct block block, float *scores);
};

/* Converting all 128 bits takes a library call, which few sums need. */
static inline double to_real(uint128 sum) { return sum >> 63 ? (double)sum : (double)(int64_t)sum; }

/* Computes ln(n Z / (R C^a k)). R is multiplied by C^a first, so that a symmetric matrix gets
 * symmetric scores. The look-ups have their own loop, so that their cache misses overlap and the
 * other loops are vectorised. */
SPECIALISED void score_pmi(const struct scorer *scorer, const struct block *block,
                           double *restrict scores) {
    double row_sum = to_real(block->row_sum), smoothed[BLOCK];
#pragma GCC unroll 4
    for (size_t i = 0; i < block->count; i++) smoothed[i] = scorer->smoothed[block->columns[i]];
    for (size_t i = 0; i < block->count; i++) scores[i] = (double)block->values[i];
    for (size_t i = 0; i < block->count; i++) {
        double ratio = scores[i] * scorer->smoothed_total / (row_sum * smoothed[i] * scorer->shift);
        scores[i] = fabs(ratio - 1) <= ROUNDING ? 1 : ratio;
    }
    logarithms(scores, block->count);
    if (scorer->shift_rest == 0 && scorer->per_nat == 1) return;
    for (size_t i = 0; i < block->count; i++)
        scores[i] = (scores[i] + scorer->shift_rest) * scorer->per_nat;
}

SPECIALISED void score_lmi(const struct scorer *scorer, const struct block *block,
                           double *restrict scores) {
    score_pmi(scorer, block, scores);
    for (size_t i = 0; i < block->count; i++) scores[i] *= (double)block->values[i] * scorer->unit;
}

/* The cells' 2 by 2 tables. */
struct tables {
    double both[BLOCK], row_only[BLOCK], column_only[BLOCK], neither[BLOCK];
    double excess[BLOCK]; /* n - E */
};

/* The corners are found in integers: in doubles, a large total would swallow the small ones.
 * `wide` is a constant, and false if the total fits in 63 bits. */
SPECIALISED void find_corners(const struct scorer *scorer, const struct block *block,
                              struct tables *restrict tables, bool wide) {
    const uint128 *column_sums = scorer->column_sums;
    uint128 off_row = scorer->total - block->row_sum;
    for (size_t i = 0; i < block->count; i++) {
        uint64_t both = block->values[i];
        uint128 row_only = block->row_sum - both;
        uint128 column_only = column_sums[block->columns[i]] - both;
        uint128 neither = off_row - column_only;
        tables->both[i] = wide ? (double)both : (double)(int64_t)both;
        tables->row_only[i] = wide ? to_real(row_only) : (double)(int64_t)row_only;
        tables->column_only[i] = wide ? to_real(column_only) : (double)(int64_t)column_only;
        tables->neither[i] = wide ? to_real(neither) : (double)(int64_t)neither;
    }
}

SPECIALISED void make_tables(const struct scorer *scorer, const struct block *block,
                             struct tables *restrict tables) {
    if (scorer->total > INT64_MAX)
        find_corners(scorer, block, tables, true);
    else
        find_corners(scorer, block, tables, false);
    double share = 1 / scorer->smoothed_total;
    for (size_t i = 0; i < block->count; i++) {
        double alike = tables->both[i] * tables->neither[i];
        double difference = alike - tables->row_only[i] * tables->column_only[i];
        tables->excess[i] = difference * (fabs(difference) > ROUNDING * alike ? share : 0);
    }
}

/* For a cell that is most of the total. Both logarithms are of numbers near 1, and need log1p(). */
static double npmi_of_dominant_cell(const struct scorer *scorer, const struct block *block,
                                    size_t i) {
    struct tables table;
    make_tables(scorer, &(struct block){block->row_sum, block->columns + i, block->values + i, 1},
                &table);
    double both = table.both[0], rest = table.row_only[0] + table.column_only[0] + table.neither[0];
    if (rest == 0) return 1;
    return log1p(table.excess[0] / (both - table.excess[0])) / log1p(rest / both);
}

SPECIALISED void score_npmi(const struct scorer *scorer, const struct block *block,
                            double *restrict scores) {
    double surprise[BLOCK];
    for (size_t i = 0; i < block->count; i++) surprise[i] = (double)block->values[i];
    for (size_t i = 0; i < block->count; i++) surprise[i] = scorer->smoothed_total / surprise[i];
    logarithms(surprise, block->count);
    score_pmi(scorer, block, scores);
    for (size_t i = 0; i < block->count; i++) scores[i] /= surprise[i];

    if (block->row_sum <= scorer->total / 2) return;
    for (size_t i = 0; i < block->count; i++)
        if (block->values[i] > scorer->total / 2)
            scores[i] = npmi_of_dominant_cell(scorer, block, i);
}

SPECIALISED void score_tscore(const struct scorer *scorer, const struct block *block,
                              double *restrict scores) {
    struct tables tables;
    make_tables(scorer, block, &tables);
    for (size_t i = 0; i < block->count; i++) scores[i] = scorer->unit / tables.both[i];
    for (size_t i = 0; i < block->count; i++) scores[i] = tables.excess[i] * sqrt(scores[i]);
}

/* Adds E (u ln u - (u - 1)), with u = O/E, for one corner of each table. Its E is `row_share` of
 * the sum of two corners, and its O - E is the excess times `sign`. */
SPECIALISED void add_corner(double *restrict sums, const struct tables *tables, size_t count,
                            double row_share, const double *upper, const double *lower,
                            double sign) {
    double expected[BLOCK], ratios[BLOCK], logs[BLOCK];
    for (size_t i = 0; i < count; i++) {
        /* DBL_MIN avoids 0/0 where E, and so the excess, is 0. It changes no other E. */
        expected[i] = row_share * (upper[i] + lower[i]);
        logs[i] = ratios[i] = 1 + sign * tables->excess[i] / (expected[i] + DBL_MIN);
    }
    /* Where O = 0, u is 0 give or take a rounding, and any finite logarithm leaves u ln u at 0. */
    logarithms(logs, count);
    for (size_t i = 0; i < count; i++)
        sums[i] += expected[i] * (ratios[i] * logs[i] - (ratios[i] - 1));
}

/* G^2 is twice the sum of O ln(O/E) over the table. Here O - E is subtracted from each term. That
 * leaves the sum the same and no term negative, so none cancels another. */
SPECIALISED void score_llr(const struct scorer *scorer, const struct block *block,
                           double *restrict scores) {
    struct tables tables;
    make_tables(scorer, block, &tables);
    size_t count = block->count;
    double in_row = to_real(block->row_sum) / scorer->smoothed_total;
    double off_row = to_real(scorer->total - block->row_sum) / scorer->smoothed_total;

    memset(scores, 0, count * sizeof *scores);
    add_corner(scores, &tables, count, in_row, tables.both, tables.column_only, 1);
    add_corner(scores, &tables, count, in_row, tables.row_only, tables.neither, -1);
    add_corner(scores, &tables, count, off_row, tables.both, tables.column_only, -1);
    add_corner(scores, &tables, count, off_row, tables.row_only, tables.neither, 1);
    for (size_t i = 0; i < count; i++)
        scores[i] = copysign(2 * scorer->unit * scores[i], tables.excess[i]);
}

SPECIALISED bool score_block(const struct scorer *scorer, const struct block *block,
                             float *scores) {
    double exact[BLOCK];
    switch (scorer->measure) {
    case MEASURE_LMI: score_lmi(scorer, block, exact); break;
    case MEASURE_NPMI: score_npmi(scorer, block, exact); break;
    case MEASURE_TSCORE: score_tscore(scorer, block, exact); break;
    case MEASURE_LLR: score_llr(scorer, block, exact); break;
    default: score_pmi(scorer, block, exact);
    }
    int wild = 0;
    for (size_t i = 0; i < block->count; i++) {
        scores[i] = (float)exact[i] + 0.0F; /* adding 0 turns a negative zero into a plain one */
        wild |= !(fabsf(scores[i]) <= FLT_MAX);
    }
    return !wild;
}

static bool score_block_portable(const struct scorer *scorer, struct block block, float *scores) {
    return score_block(scorer, &block, scores);
}

AVX2 static bool score_block_avx2(const struct scorer *scorer, struct block block, float *scores) {
    return score_block(scorer, &block, scores);
}

/* This form makes pmi 8% faster. */
AVX512 static bool score_block_avx512(const struct scorer *scorer, struct block block,
                                      float *scores) {
    return score_block(scorer, &block, scores);
}

/* Kahan's summation keeps Z within ROUNDING over any number of columns. */
static double careful_sum(const double *terms, size_t count) {
    double sum = 0, excess = 0;
    for (size_t i = 0; i < count; i++) {
        double term = terms[i] - excess, next = sum + term;
        excess = (next - sum) - term;
        sum = next;
    }
    return sum;
}

struct expectation own_expectation(const struct sums *sums) {
    if (sums->diagonal.count)
        return (struct expectation){&sums->diagonal, &sums->diagonal, sums->windows};
    return (struct expectation){&sums->rows, &sums->columns, sum_list_total(&sums->columns)};
}

struct scorer *scorer_new(const struct formula *formula, struct expectation sums,
                          uint64_t denominator) {
    static const double per_nat[] = {[BASE_E] = 1, [BASE_2] = M_LOG2E, [BASE_10] = M_LOG10E};
    const struct sum_list *columns = sums.columns;
    struct scorer *scorer = allocate(1, sizeof *scorer);
    *scorer = (struct scorer){
        .measure = formula->measure,
        .row_sums = sums.rows->at,
        .column_sums = columns->at,
        .total = sums.total,
        .unit = 1 / (double)denominator,
        .smoothed = allocate(columns->count, sizeof(double)),
        .shift = fmin(fmax(formula->shift, 1 / SHIFT_LIMIT), SHIFT_LIMIT),
        .per_nat = per_nat[formula->base],
        .score_block = FASTEST_OF_THREE(score_block),
    };
    scorer->shift_rest = log(scorer->shift / formula->shift);
    for (uint32_t column = 0; column < columns->count; column++)
        scorer->smoothed[column] = pow(to_real(columns->at[column]), formula->cds);
    scorer->smoothed_total = sums.total == sum_list_total(columns)
                                 ? careful_sum(scorer->smoothed, columns->count)
                                 : to_real(sums.total);
    return scorer;
}

void scorer_free(struct scorer *scorer) {
    free(scorer->smoothed);
    free(scorer);
}

void scorer_use_portable(struct scorer *scorer) { scorer->score_block = score_block_portable; }

bool scorer_score(const struct scorer *scorer, uint32_t row, const uint32_t *columns,
                  const uint64_t *values, size_t count, float *scores) {
    for (size_t at = 0; at < count; at += BLOCK) {
        struct block block = {scorer->row_sums[row], columns + at, values + at,
                              min64(BLOCK, count - at)};
        if (!scorer->score_block(scorer, block, scores + at)) return false;
    }
    return true;
}
