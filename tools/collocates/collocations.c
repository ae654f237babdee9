#include "tools/collocates/collocations.h"

#include "common/base/top_k.h"
#include "common/matrix/measure.h"
#include "common/matrix/sum_check.h"

#include <math.h>
#include <stdlib.h>

const char *const column_names[] = {"count", "frequency", "mi", "tscore", "llr", "logdice", NULL};

const struct table_column collocation_table[] = {
    {"word", TEXT_COLUMN},        {"collocate", TEXT_COLUMN}, {"count", NUMBER_COLUMN},
    {"frequency", NUMBER_COLUMN}, {"mi", NUMBER_COLUMN},      {"tscore", NUMBER_COLUMN},
    {"llr", NUMBER_COLUMN},       {"logdice", NUMBER_COLUMN}, {0},
};

enum { LOGDICE_MOST = 14 };

/* One word's cells that may be listed. */
struct row {
    const struct frame_index *cells;
    const struct margins *margins;
    struct scorer *llr;
    uint32_t id;
    size_t count;
    uint32_t *columns;
    uint64_t *values;
};

/* Returns whether the row has any cell at all. */
static bool read_row(struct row *row, struct row_cursor *cursor, const struct listing *listing) {
    const struct header *header = row->cells->header;
    uint64_t too_small = highest_count_below(listing->min_count, header->denominator);
    bool is_boolean = header->is_boolean, has_cells = false;
    row->count = 0;
    row_cursor_seek(cursor, row->cells, row->id, row->id + 1);
    for (struct row_piece piece; row_cursor_next(cursor, &piece);)
        for (size_t i = 0; i < piece.count; i++) {
            if (is_boolean && piece.columns[i] == row->id) continue;
            if (is_boolean &&
                !is_possible_cell(&row->margins->sums, row->id, piece.columns[i], piece.values[i]))
                fail_impossible_cell(row->cells->name);
            has_cells = true;
            row->columns[row->count] = piece.columns[i];
            row->values[row->count] = piece.values[i];
            row->count += piece.values[i] > too_small &&
                          filter_allows(&listing->filter, header, piece.columns[i]);
        }
    return has_cells;
}

static double log_likelihood(const struct row *row, size_t i) {
    float llr;
    if (!scorer_score(row->llr, row->id, &row->columns[i], &row->values[i], 1, &llr))
        fail_false_sums(row->cells->name);
    return llr;
}

/* Where it can, a score depends on one quotient, so that scores that ought to tie do. */
static double score_of(const struct row *row, size_t i, enum column column) {
    if (column == LLR) return log_likelihood(row, i);
    double n = count_as_double(row->values[i], row->cells->header->denominator), score;
    if (column == MI || column == TSCORE) {
        struct chance chance = chance_of(row->margins, row->id, row->columns[i]);
        score = column == MI ? log2(n / chance.column * (chance.total / chance.row))
                             : (n - chance.row * chance.column / chance.total) / sqrt(n);
    } else {
        double a = frequency_value(row_frequency(row->margins, row->id));
        double b = frequency_value(column_frequency(row->margins, row->columns[i]));
        score = column == FREQUENCY ? b : LOGDICE_MOST + log2(2 * n / (a + b));
    }
    if (!isfinite(score)) fail_false_sums(row->cells->name);
    return score;
}

static void list_count(struct table *table, uint128 amount, uint64_t denominator) {
    char number[NUMBER_BYTES];
    table_cell(table, word_between(number, print_count(number, amount, denominator)));
}

static void list_column(const struct row *row, size_t i, enum column column, struct table *table) {
    if (column == COUNT) {
        list_count(table, row->values[i], row->cells->header->denominator);
    } else if (needs_frequencies(column) && row->margins->source == NO_FREQUENCIES) {
        table_score(table, NAN);
    } else if (column == FREQUENCY) {
        struct frequency frequency = column_frequency(row->margins, row->columns[i]);
        list_count(table, frequency.amount, frequency.denominator);
    } else {
        table_score(table, score_of(row, i, column));
    }
}

static void list_cell(const struct row *row, size_t i, struct table *table) {
    const struct header *header = row->cells->header;
    char label[MAX_LABEL_BYTES];
    table_cell(table, words_at(&header->rows, row->id));
    table_cell(table, header_column_label(header, row->columns[i], label));
    for (enum column column = COUNT; column < COLUMNS; column++) list_column(row, i, column, table);
}

static void list_best(const struct row *row, const struct listing *listing, struct table *table) {
    struct top_k best = {.k = listing->top};
    for (uint32_t i = 0; i < row->count; i++)
        top_k_offer(&best,
                    listing->order == COUNT ? row->values[i]
                                            : rank_of_double(score_of(row, i, listing->order)),
                    i);
    top_k_sort(&best);
    for (size_t i = 0; i < best.count; i++) list_cell(row, top_id(best.entries[i]), table);
    top_k_free(&best);
}

void list_collocates(const struct frame_index *cells, const struct margins *margins,
                     const uint32_t *rows, size_t row_count, const struct listing *listing,
                     struct table *table) {
    uint64_t denominator = cells->header->denominator;
    struct row row = {cells, margins,
                      scorer_new(&(struct formula){MEASURE_LLR, .cds = 1, .shift = 1},
                                 margins->expectation, denominator),
                      .columns = allocate(header_columns(cells->header), sizeof(uint32_t)),
                      .values = allocate(header_columns(cells->header), sizeof(uint64_t))};
    struct row_cursor cursor = {0};
    for (size_t i = 0; i < row_count; i++) {
        row.id = rows[i];
        if (!read_row(&row, &cursor, listing)) warn_of_empty_row(cells, row.id);
        list_best(&row, listing, table);
    }
    row_cursor_free(&cursor);
    scorer_free(row.llr);
    free(row.columns);
    free(row.values);
}
