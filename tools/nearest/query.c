#include "tools/nearest/query.h"

#include "common/base/print_number.h"

void list_cosines(struct table_writer *table, struct word question, const struct words *words,
                  const struct top_k *best) {
    for (size_t i = 0; i < best->count; i++) {
        char number[NUMBER_BYTES];
        char *end = print_fixed(number, cosine_of_rank(top_rank(best->entries[i])), 4);
        TABLE_LINE(table, question, words_at(words, top_id(best->entries[i])),
                   word_between(number, end));
    }
}
