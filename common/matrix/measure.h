/* The association measures: from a cell, its row and column sums and the total, to a score. */
#ifndef COOC_MATRIX_MEASURE_H
#define COOC_MATRIX_MEASURE_H

#include "common/format/sums.h"

/* In the order of measure_names, which ends with NULL. */
enum measure { MEASURE_PMI, MEASURE_LMI, MEASURE_NPMI, MEASURE_TSCORE, MEASURE_LLR };
extern const char *const measure_names[];

enum base { BASE_E, BASE_2, BASE_10 };
extern const char *const base_names[];

struct formula {
    enum measure measure;
    double cds, shift; /* these and `base` keep their defaults unless formula_is_tunable() */
    enum base base;
};

static inline bool formula_is_tunable(const struct formula *formula) {
    return formula->measure == MEASURE_PMI || formula->measure == MEASURE_LMI;
}

/* A formula, made ready for one matrix. Any thread may use it. */
struct scorer;

/* The sums from which a cell's expected value is computed: row sum * column sum / total. It borrows
 * the lists. */
struct expectation {
    const struct sum_list *rows, *columns;
    uint128 total;
};

/* A matrix's own sums; or, if it is boolean, its diagonal and its windows. */
struct expectation own_expectation(const struct sums *sums);

/* The lists must outlast the scorer. With a `cds` below 1, the total must be that of the columns.
 */
struct scorer *scorer_new(const struct formula *formula, struct expectation sums,
                          uint64_t denominator);
void scorer_free(struct scorer *scorer);

/* Makes it score as on a processor without AVX2. */
void scorer_use_portable(struct scorer *scorer);

/* Scores cells of one row. Returns false if a score is not finite, which means that the sums are
 * wrong. */
bool scorer_score(const struct scorer *scorer, uint32_t row, const uint32_t *columns,
                  const uint64_t *values, size_t count, float *scores);

#endif
