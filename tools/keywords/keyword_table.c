#include "tools/keywords/keyword_table.h"

#include "common/base/top_k.h"
#include "common/compare/false_discovery.h"

const struct table_column keyword_columns[] = {
    {"word", TEXT_COLUMN},  {"a", NUMBER_COLUMN}, {"b", NUMBER_COLUMN}, {"logratio", NUMBER_COLUMN},
    {"llr", NUMBER_COLUMN}, {"p", NUMBER_COLUMN}, {"q", NUMBER_COLUMN}, {0}};

const char *const order_names[] = {[BY_LLR] = "llr", "logratio", "a", "b", "p", "q", NULL};

/* The table is in falling order of this. A lower p never has a higher q. */
static double sort_value(const struct keywords *keywords, uint32_t word, enum order_column order) {
    switch (order) {
    case BY_LLR: return keywords->tests[word].llr;
    case BY_LOG_RATIO: return keywords->tests[word].log_ratio;
    case BY_A: return (double)keywords->tallies[word].counts[FIRST_SIDE];
    case BY_B: return (double)keywords->tallies[word].counts[SECOND_SIDE];
    default: return -keywords->tests[word].p;
    }
}

/* A column with a sign has the second side's strongest words at its foot. */
static struct top_k choose_rows(const struct keywords *keywords, enum order_column order,
                                size_t top) {
    bool has_sign = order == BY_LLR || order == BY_LOG_RATIO;
    struct top_k best[SIDES] = {{.k = top}, {.k = top}}, rows = {.k = SIDES * top};
    for (uint32_t word = 0; word < keywords->words->count; word++) {
        enum side side = keywords->tests[word].llr < 0 ? SECOND_SIDE : FIRST_SIDE;
        double value = sort_value(keywords, word, order);
        top_k_offer(&best[side], rank_of_double(has_sign && side == SECOND_SIDE ? -value : value),
                    word);
    }
    for (enum side side = FIRST_SIDE; side < SIDES; side++) {
        top_k_prune(&best[side]);
        for (size_t i = 0; i < best[side].count; i++) {
            uint32_t word = top_id(best[side].entries[i]);
            top_k_offer(&rows, rank_of_double(sort_value(keywords, word, order)), word);
        }
        top_k_free(&best[side]);
    }
    top_k_sort(&rows);
    return rows;
}

void list_keywords(struct table *table, const struct keywords *keywords, enum order_column order,
                   size_t top) {
    size_t words = keywords->words->count;
    double *p = allocate(words, sizeof *p);
    for (size_t word = 0; word < words; word++) p[word] = keywords->tests[word].p;
    struct q_values rates = q_values_find(p, words);

    struct top_k rows = choose_rows(keywords, order, top);
    for (size_t i = 0; i < rows.count; i++) {
        uint32_t word = top_id(rows.entries[i]);
        const struct keyness *test = &keywords->tests[word];
        table_cell(table, words_at(keywords->words, word));
        table_integer(table, keywords->tallies[word].counts[FIRST_SIDE]);
        table_integer(table, keywords->tallies[word].counts[SECOND_SIDE]);
        table_score(table, test->log_ratio);
        table_score(table, test->llr);
        table_probability(table, test->p);
        table_probability(table, q_value(&rates, test->p));
    }
    top_k_free(&rows);
    q_values_free(&rates);
}
