/* The marginal totals against which a cell is scored: the sums of its row and its column, and its
 * words' frequencies. The frequencies come from -V, from the stream or, for counts from tally, from
 * the matrix's own sums. */
#ifndef COOC_COLLOCATES_MARGINS_H
#define COOC_COLLOCATES_MARGINS_H

#include "common/format/reader.h"
#include "common/lists/vocabulary.h"
#include "common/matrix/measure.h"

struct margin_flags {
    const char *vocabulary; /* the path of -V, or NULL */
    bool uncorrected;
    uint64_t tokens; /* 0 if not given */
};

enum frequency_source { FROM_STREAM, FROM_VOCABULARY, FROM_SUMS, NO_FREQUENCIES };

/* It owns the sums and the vocabulary, so it must not be moved. */
struct margins {
    const struct header *header;
    struct sums sums;
    struct expectation expectation; /* points into the sums */

    enum frequency_source source;
    struct vocabulary vocabulary;
    const char *vocabulary_name;

    bool uncorrected;
    double tokens;
};

/* Reads the sums of the reader's counts. Fails if they cannot give right scores. */
void margins_read(struct margins *margins, struct reader *reader, struct margin_flags flags);
void margins_free(struct margins *margins);

/* A frequency is `amount` / `denominator`. It can be a fraction where a sum of weighted pairs
 * stands in for it. It is above 0: a word that the vocabulary lacks is a failure. */
struct frequency {
    uint128 amount;
    uint64_t denominator;
};

/* Not for NO_FREQUENCIES. */
struct frequency row_frequency(const struct margins *margins, uint32_t row);
struct frequency column_frequency(const struct margins *margins, uint32_t column);

static inline double frequency_value(struct frequency frequency) {
    return (double)frequency.amount / (double)frequency.denominator;
}

/* Chance would put `row` times `column` over `total` into a cell. */
struct chance {
    double row, column, total;
};
struct chance chance_of(const struct margins *margins, uint32_t row, uint32_t column);

#endif
