#include "pmi/measure.h"

#include "common/memory.h"
#include "pmi/logarithm.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

const char *const measure_names[] = {"pmi", "lmi", "npmi", "tscore", "llr", NULL};
const char *const base_names[] = {"e", "2", "10", NULL};

/* Cells are scored this many at a time, so that the steps between stay in the first cache. */
enum { BLOCK = 256 };

/* Two products that differ by no more than this share differ by rounding alone. Calling them equal
 * is what gives a cell that matches its expectation a score of exactly 0. */
#define ROUNDING (8 * DBL_EPSILON)

/* Without the shift, PMI's ratio lies within 2^200 of 1. So a shift held within this factor of 1
 * cannot overflow it, and one that had to be held leaves it on the same side of 1. */
#define SHIFT_LIMIT 0x1p400

/* Counts and sums are in the stream's own units, 1/denominator, which cancel in every ratio. */
struct scorer {
    enum measure measure;
    const struct sums *sums;
    uint128 total;
    double unit;
    double *smoothed;      /* C^a for each column */
    double smoothed_total; /* Z */
    double shift;          /* k, held within SHIFT_LIMIT */
    double shift_rest;     /* what that takes from the logarithm: 0 for any sane k */
    double per_nat;        /* 1 / ln(base) */
};

/* Up to BLOCK cells of one row. */
struct block {
    uint128 row_sum;
    const uint32_t *columns;
    const uint64_t *values;
    size_t count;
};

/* The general conversion is a call, and few sums need it. */
static inline double to_real(uint128 sum) { return sum >> 63 ? (double)sum : (double)(int64_t)sum; }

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

struct scorer *scorer_new(const struct formula *formula, const struct sums *sums,
                          uint64_t denominator) {
    static const double per_nat[] = {[BASE_E] = 1, [BASE_2] = M_LOG2E, [BASE_10] = M_LOG10E};
    const struct sum_list *columns = &sums->columns;
    struct scorer *scorer = allocate(1, sizeof *scorer);
    *scorer = (struct scorer){
        .measure = formula->measure,
        .sums = sums,
        .total = sum_list_total(columns),
        .unit = 1 / (double)denominator,
        .smoothed = allocate(columns->count, sizeof(double)),
        .shift = fmin(fmax(formula->shift, 1 / SHIFT_LIMIT), SHIFT_LIMIT),
        .per_nat = per_nat[formula->base],
    };
    scorer->shift_rest = log(scorer->shift / formula->shift);
    for (uint32_t column = 0; column < columns->count; column++)
        scorer->smoothed[column] = pow(to_real(columns->at[column]), formula->cds);
    scorer->smoothed_total = careful_sum(scorer->smoothed, columns->count);
    return scorer;
}

void scorer_free(struct scorer *scorer) {
    free(scorer->smoothed);
    free(scorer);
}

/* ln(n Z / (R C^a k)). R and C^a meet first, so that a symmetric matrix gets symmetric scores. */
static void score_pmi(const struct scorer *scorer, const struct block *block,
                      double *restrict scores) {
    double row_sum = to_real(block->row_sum);
    for (size_t i = 0; i < block->count; i++) {
        double ratio = (double)block->values[i] * scorer->smoothed_total /
                       (row_sum * scorer->smoothed[block->columns[i]] * scorer->shift);
        scores[i] = fabs(ratio - 1) <= ROUNDING ? 1 : ratio;
    }
    logarithms(scores, scores, block->count);
    for (size_t i = 0; i < block->count; i++)
        scores[i] = (scores[i] + scorer->shift_rest) * scorer->per_nat;
}

static void score_lmi(const struct scorer *scorer, const struct block *block,
                      double *restrict scores) {
    score_pmi(scorer, block, scores);
    for (size_t i = 0; i < block->count; i++) scores[i] *= (double)block->values[i] * scorer->unit;
}

/* A cell's 2 by 2 table. The differences are taken in integers: in doubles, a large total would
 * swallow them. */
struct table {
    double both, row_only, column_only, neither;
    double excess; /* n - E */
};

static inline struct table table_of(const struct scorer *scorer, const struct block *block,
                                    size_t i) {
    uint64_t value = block->values[i];
    uint128 column_only = scorer->sums->columns.at[block->columns[i]] - value;
    struct table table = {
        .both = (double)value,
        .row_only = to_real(block->row_sum - value),
        .column_only = to_real(column_only),
        .neither = to_real(scorer->total - block->row_sum - column_only),
    };
    double alike = table.both * table.neither, unlike = table.row_only * table.column_only;
    if (fabs(alike - unlike) > ROUNDING * alike)
        table.excess = (alike - unlike) / scorer->smoothed_total;
    return table;
}

/* Where one cell is most of the total, both logarithms are of numbers near 1. */
static double npmi_of_dominant_cell(struct table table) {
    double rest = table.row_only + table.column_only + table.neither;
    if (rest == 0) return 1;
    return log1p(table.excess / (table.both - table.excess)) / log1p(rest / table.both);
}

static void score_npmi(const struct scorer *scorer, const struct block *block,
                       double *restrict scores) {
    double surprise[BLOCK];
    for (size_t i = 0; i < block->count; i++)
        surprise[i] = scorer->smoothed_total / (double)block->values[i];
    logarithms(surprise, surprise, block->count);
    score_pmi(scorer, block, scores);
    for (size_t i = 0; i < block->count; i++)
        scores[i] = surprise[i] < M_LN2 ? npmi_of_dominant_cell(table_of(scorer, block, i))
                                        : scores[i] / surprise[i];
}

static void score_tscore(const struct scorer *scorer, const struct block *block,
                         double *restrict scores) {
    for (size_t i = 0; i < block->count; i++) {
        struct table table = table_of(scorer, block, i);
        scores[i] = table.excess * sqrt(scorer->unit / table.both);
    }
}

/* G^2 = 2 sum(O ln(O/E)) over the table, taken as 2 sum(E (u ln u - (u - 1))) with u = O/E. The
 * added parts sum to 0, and no term is then negative, so that none cancels another. */
static void score_llr(const struct scorer *scorer, const struct block *block,
                      double *restrict scores) {
    enum { CORNERS = 4 };
    static const double direction[CORNERS] = {1, -1, -1, 1};
    double expected[BLOCK * CORNERS], ratios[BLOCK * CORNERS], logs[BLOCK * CORNERS];
    double in_row = to_real(block->row_sum) / scorer->smoothed_total;
    double off_row = to_real(scorer->total - block->row_sum) / scorer->smoothed_total;

    for (size_t i = 0; i < block->count; i++) {
        struct table table = table_of(scorer, block, i);
        double in_column = table.both + table.column_only;
        double off_column = table.row_only + table.neither;
        double corners[CORNERS] = {in_row * in_column, in_row * off_column, off_row * in_column,
                                   off_row * off_column};
        for (size_t k = 0; k < CORNERS; k++) {
            /* DBL_MIN changes only a 0, which comes with an excess of 0. */
            expected[i * CORNERS + k] = corners[k];
            ratios[i * CORNERS + k] = 1 + direction[k] * table.excess / (corners[k] + DBL_MIN);
        }
        scores[i] = copysign(2 * scorer->unit, table.excess);
    }
    /* Where O = 0, u is 0 give or take a rounding, and any finite logarithm leaves u ln u at 0. */
    logarithms(logs, ratios, block->count * CORNERS);
    for (size_t i = 0; i < block->count; i++) {
        double sum = 0;
        for (size_t k = i * CORNERS; k < (i + 1) * CORNERS; k++)
            sum += expected[k] * (ratios[k] * logs[k] - (ratios[k] - 1));
        scores[i] *= fabs(sum);
    }
}

/* Returns whether all are finite. Adding 0 turns a negative zero into a plain one. */
static bool narrow(float *scores, const double *exact, size_t count) {
    int wild = 0;
    for (size_t i = 0; i < count; i++) {
        scores[i] = (float)exact[i] + 0.0F;
        wild |= !(fabsf(scores[i]) <= FLT_MAX);
    }
    return !wild;
}

bool scorer_score(const struct scorer *scorer, uint32_t row, const uint32_t *columns,
                  const uint64_t *values, size_t count, float *scores) {
    static void (*const measures[])(const struct scorer *, const struct block *, double *) = {
        [MEASURE_PMI] = score_pmi,       [MEASURE_LMI] = score_lmi, [MEASURE_NPMI] = score_npmi,
        [MEASURE_TSCORE] = score_tscore, [MEASURE_LLR] = score_llr,
    };
    for (size_t at = 0; at < count; at += BLOCK) {
        struct block block = {scorer->sums->rows.at[row], columns + at, values + at,
                              min64(BLOCK, count - at)};
        double exact[BLOCK];
        measures[scorer->measure](scorer, &block, exact);
        if (!narrow(scores + at, exact, block.count)) return false;
    }
    return true;
}
