#include "tools/nearest/query.h"

const struct table_column neighbour_table[] = {
    {"word", TEXT_COLUMN}, {"neighbour", TEXT_COLUMN}, {"cosine", NUMBER_COLUMN}, {0}};

void list_cosines(struct table *table, struct word question, const struct words *words,
                  const struct top_k *best) {
    for (size_t i = 0; i < best->count; i++) {
        table_cell(table, question);
        table_cell(table, words_at(words, top_id(best->entries[i])));
        table_decimal(table, cosine_of_rank(top_rank(best->entries[i])), 4);
    }
}
