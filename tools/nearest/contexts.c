/* Lists the highest cells of a word's row. */
#include "common/base/print_number.h"
#include "common/base/top_k.h"
#include "tools/nearest/query.h"

const struct table_column context_table[] = {
    {"word", TEXT_COLUMN}, {"context", TEXT_COLUMN}, {"value", NUMBER_COLUMN}, {0}};

static void list_cells(const struct header *header, uint32_t row, const struct top_k *best,
                       struct table *table) {
    for (size_t i = 0; i < best->count; i++) {
        uint64_t rank = top_rank(best->entries[i]);
        char label[MAX_LABEL_BYTES], number[NUMBER_BYTES];
        char *end = header->type == STREAM_SCORES ? print_float(number, float_of_rank(rank))
                                                  : print_count(number, rank, header->denominator);
        table_cell(table, words_at(&header->rows, row));
        table_cell(table, header_column_label(header, top_id(best->entries[i]), label));
        table_cell(table, word_between(number, end));
    }
}

void list_contexts(const struct query *query, const struct resources *resources,
                   struct table *table) {
    const struct frame_index *matrix = query->matrix;
    size_t most = min64(query->top, min64(matrix->cells, header_columns(matrix->header)));
    budget_plan(resources, matrix->count * sizeof *matrix->places, ROW_CURSOR_BYTES,
                top_k_bytes(most));

    struct row_cursor cursor = {0};
    struct top_k best = {.k = query->top};
    for (const uint32_t *row = query->rows; row < query->rows + query->row_count; row++) {
        row_cursor_seek(&cursor, matrix, *row, *row + 1);
        for (struct row_piece piece; row_cursor_next(&cursor, &piece);)
            for (size_t i = 0; i < piece.count; i++)
                top_k_offer(&best, piece.scores ? rank_of_float(piece.scores[i]) : piece.values[i],
                            piece.columns[i]);
        top_k_sort(&best);
        if (!best.count) warn_of_empty_row(matrix, *row);
        list_cells(matrix->header, *row, &best, table);
        top_k_clear(&best);
    }
    row_cursor_free(&cursor);
    top_k_free(&best);
}
