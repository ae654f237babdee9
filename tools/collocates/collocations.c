#include "tools/collocates/collocations.h"

#include "common/base/top_k.h"
#include "common/matrix/measure.h"
#include "common/matrix/sum_check.h"

#include <math.h>
#include <stdlib.h>

const char *const column_names[] = {"count", "frequency", "mi", "tscore", "llr", "logdice", NULL};

enum { DECIMALS = 2, LOGDICE_MOST = 14 };

/* One word's cells that may be listed. */
struct row {
    const struct frame_index *cells;
    const struct frequencies *frequencies;
    struct scorer *llr;
    uint32_t id;
    uint64_t frequency;
    size_t count;
    uint32_t *columns;
    uint64_t *values;
};

/* Returns whether the row has any cell at all. */
static bool read_row(struct row *row, struct row_cursor *cursor, uint64_t too_small) {
    bool is_boolean = row->cells->header->is_boolean, has_cells = false;
    row->count = 0;
    row_cursor_seek(cursor, row->cells, row->id, row->id + 1);
    for (struct row_piece piece; row_cursor_next(cursor, &piece);)
        for (size_t i = 0; i < piece.count; i++) {
            if (is_boolean && piece.columns[i] == row->id) continue;
            if (is_boolean && !is_possible_cell(row->frequencies->sums, row->id, piece.columns[i],
                                                piece.values[i]))
                fail_impossible_cell(row->cells->name);
            has_cells = true;
            row->columns[row->count] = piece.columns[i];
            row->values[row->count] = piece.values[i];
            row->count += piece.values[i] > too_small;
        }
    return has_cells;
}

/* Where it can, a score depends on one quotient, so that scores that ought to tie do. */
static double score_of(const struct row *row, size_t i, enum column column) {
    double n = count_as_double(row->values[i], row->cells->header->denominator);
    double a = (double)row->frequency,
           b = (double)column_frequency(row->frequencies, row->columns[i]);
    double total = row->frequencies->total;
    float llr;
    switch (column) {
    case FREQUENCY: return b;
    case MI: return log2(n / b * (total / a));
    case TSCORE: return (n - a * b / total) / sqrt(n);
    case LOGDICE: return LOGDICE_MOST + log2(2 * n / (a + b));
    default:
        if (!scorer_score(row->llr, row->id, &row->columns[i], &row->values[i], 1, &llr))
            fail_false_sums(row->cells->name);
        return llr;
    }
}

static void list_cell(const struct row *row, size_t i, struct table_writer *table) {
    const struct header *header = row->cells->header;
    char label[MAX_LABEL_BYTES], numbers[COLUMNS][NUMBER_BYTES];
    struct word fields[2 + COLUMNS] = {words_at(&header->rows, row->id),
                                       header_column_label(header, row->columns[i], label)};
    for (enum column column = COUNT; column < COLUMNS; column++) {
        char *to = numbers[column];
        fields[2 + column] = word_between(
            to, column == COUNT ? print_count(to, row->values[i], header->denominator)
                : column == FREQUENCY
                    ? print_integer(to, column_frequency(row->frequencies, row->columns[i]))
                    : print_fixed(to, score_of(row, i, column), DECIMALS));
    }
    table_line(table, fields, 2 + COLUMNS);
}

static void list_best(const struct row *row, struct listing listing, struct table_writer *table) {
    struct top_k best = {.k = listing.top};
    for (uint32_t i = 0; i < row->count; i++)
        top_k_offer(&best,
                    listing.order == COUNT ? row->values[i]
                                           : rank_of_double(score_of(row, i, listing.order)),
                    i);
    top_k_sort(&best);
    for (size_t i = 0; i < best.count; i++) list_cell(row, top_id(best.entries[i]), table);
    top_k_free(&best);
}

void list_collocates(const struct frame_index *cells, const struct frequencies *frequencies,
                     const uint32_t *rows, size_t row_count, struct listing listing,
                     struct table_writer *table) {
    struct word heading[2 + COLUMNS] = {word_of("word"), word_of("collocate")};
    for (enum column column = COUNT; column < COLUMNS; column++)
        heading[2 + column] = word_of(column_names[column]);
    table_line(table, heading, 2 + COLUMNS);

    uint64_t denominator = cells->header->denominator;
    struct row row = {cells, frequencies,
                      scorer_new(&(struct formula){MEASURE_LLR, .cds = 1, .shift = 1},
                                 frequencies->sums, denominator),
                      .columns = allocate(header_columns(cells->header), sizeof(uint32_t)),
                      .values = allocate(header_columns(cells->header), sizeof(uint64_t))};
    struct row_cursor cursor = {0};
    for (size_t i = 0; i < row_count; i++) {
        row.id = rows[i];
        if (!read_row(&row, &cursor, highest_count_below(listing.min_count, denominator)))
            warn_of_empty_row(cells, row.id);
        if (!row.count) continue;
        row.frequency = row_frequency(frequencies, row.id);
        list_best(&row, listing, table);
    }
    row_cursor_free(&cursor);
    scorer_free(row.llr);
    free(row.columns);
    free(row.values);
}
