/* Lists the words whose vectors have the highest cosines with a word's, or with a sum of words. */
#include "common/base/memory.h"
#include "common/linalg/vector_search.h"
#include "tools/nearest/query.h"

#include <stdlib.h>

struct listing {
    const struct query *query;
    struct table *table;
    struct buffer question; /* such as king-man+woman */
};

static void append_word(struct buffer *text, struct word word) {
    buffer_append(text, word.text, word.size);
}

static void list_answers(void *context, size_t number, const struct top_k *best) {
    struct listing *listing = context;
    const struct query *query = listing->query;
    const struct words *words = &query->matrix->header->rows;
    struct buffer *question = &listing->question;
    question->size = 0;
    append_word(question, words_at(words, query->rows[number]));
    for (size_t i = 0; i < query->added_count; i++) {
        buffer_append(question, query->added_signs[i] > 0 ? "+" : "-", 1);
        append_word(question, words_at(words, query->added_rows[i]));
    }
    if (best)
        list_cosines(listing->table, (struct word){question->data, question->size}, words, best);
    else
        warning(query->matrix->name,
                "'%.*s' has no neighbours: %s; words with no cells get such vectors, so count more "
                "text",
                (int)question->size, question->data,
                query->added_count ? "the vector of one word, or their sum, is zeros"
                                   : "its vector is zeros");
}

void list_vector_neighbours(const struct query *query, const struct resources *resources,
                            struct table *table) {
    size_t terms = 1 + query->added_count;
    uint32_t *rows = allocate(query->row_count * terms, sizeof *rows);
    int *signs = allocate(terms, sizeof *signs);
    for (size_t term = 0; term < terms; term++) {
        signs[term] = term ? query->added_signs[term - 1] : 1;
        for (size_t i = 0; i < query->row_count; i++)
            rows[i * terms + term] = term ? query->added_rows[term - 1] : query->rows[i];
    }
    struct chosen_vectors chosen =
        chosen_vectors_load(query->matrix, rows, query->row_count * terms);
    struct listing listing = {query, .table = table};
    vector_search(&(struct vector_search){.vectors = query->matrix,
                                          .candidates = query->matrix->header->rows.count,
                                          .top = query->top,
                                          .count = query->row_count,
                                          .terms = terms,
                                          .rows = rows,
                                          .signs = signs,
                                          .chosen = &chosen,
                                          .answer = list_answers,
                                          .context = &listing},
                  resources);
    buffer_free(&listing.question);
    chosen_vectors_free(&chosen);
    free(signs);
    free(rows);
}
