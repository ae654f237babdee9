#include "tools/drift/drift_table.h"

#include "common/base/top_k.h"
#include "common/compare/false_discovery.h"
#include "tools/drift/explanation.h"
#include "tools/drift/shift_test.h"

#include <stdlib.h>

const struct table_column drift_columns[] = {
    {"word", TEXT_COLUMN},       {"a", NUMBER_COLUMN},
    {"b", NUMBER_COLUMN},        {"effect", NUMBER_COLUMN},
    {"low", NUMBER_COLUMN},      {"p", NUMBER_COLUMN},
    {"q", NUMBER_COLUMN},        {"contexts_a", TEXT_COLUMN},
    {"contexts_b", TEXT_COLUMN}, {0}};

const char *const order_names[] = {[BY_LOW] = "low", "effect", "a", "b", "p", "q", NULL};

/* The table is in falling order of this. A lower p never has a higher q. */
static double sort_value(const struct word_census *census, const struct shift *shift,
                         enum order_column order) {
    switch (order) {
    case BY_LOW: return shift->low;
    case BY_EFFECT: return shift->effect;
    case BY_A: return (double)census->frequencies[FIRST_SIDE];
    case BY_B: return (double)census->frequencies[SECOND_SIDE];
    default: return -shift->p;
    }
}

static struct top_k choose_rows(const struct study *study, const struct word_choice *tested,
                                const struct shift *shifts, enum order_column order, size_t top) {
    struct top_k rows = {.k = top};
    for (uint32_t i = 0; i < tested->count; i++) {
        uint32_t id = tested->ids[i];
        top_k_offer(&rows, rank_of_double(sort_value(&study->census[id], &shifts[i], order)), id);
    }
    top_k_sort(&rows);
    return rows;
}

static struct word_choice words_of(const struct study *study, const struct top_k *rows) {
    uint32_t *ids = allocate(rows->count, sizeof *ids);
    for (size_t i = 0; i < rows->count; i++) ids[i] = top_id(rows->entries[i]);
    return word_choice_make(study, ids, (uint32_t)rows->count);
}

static void write_contexts(struct table *table, const struct words *labels, const uint32_t *ids,
                           size_t count) {
    char text[SHOWN_CONTEXTS * (MAX_WORD_BYTES + 1)], *end = text;
    for (size_t i = 0; i < count; i++) {
        struct word word = words_at(labels, ids[i] - ID_FIRST_WORD);
        if (i) *end++ = ' ';
        end = mempcpy(end, word.text, word.size);
    }
    table_cell(table, word_between(text, end));
}

uint32_t list_shifts(struct table *table, const struct study *study, const struct words *labels,
                     enum order_column order, size_t top) {
    struct word_choice tested = testable_words(study);
    struct shift *shifts = test_shifts(study, &tested);
    double *p = allocate(tested.count, sizeof *p);
    for (size_t i = 0; i < tested.count; i++) p[i] = shifts[i].p;
    struct q_values rates = q_values_find(p, tested.count);

    struct top_k rows = choose_rows(study, &tested, shifts, order, top);
    struct word_choice shown = words_of(study, &rows);
    struct explanation *explanations = explain_shifts(study, &shown);
    for (size_t i = 0; i < rows.count; i++) {
        uint32_t id = top_id(rows.entries[i]);
        const struct explanation *explanation = &explanations[shown.numbers[id]];
        const struct shift *shift = &shifts[tested.numbers[id]];
        table_cell(table, words_at(labels, id - ID_FIRST_WORD));
        table_integer(table, study->census[id].frequencies[FIRST_SIDE]);
        table_integer(table, study->census[id].frequencies[SECOND_SIDE]);
        table_score(table, shift->effect);
        table_score(table, shift->low);
        table_probability(table, shift->p);
        table_probability(table, q_value(&rates, shift->p));
        for (enum side side = FIRST_SIDE; side < SIDES; side++)
            write_contexts(table, labels, explanation->ids[side], explanation->counts[side]);
    }
    free(explanations);
    word_choice_free(&shown);
    top_k_free(&rows);
    q_values_free(&rates);
    free(shifts);
    word_choice_free(&tested);
    return tested.count;
}
