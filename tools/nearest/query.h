/* What `nearest` is asked, and its three ways to answer. */
#ifndef COOC_NEAREST_QUERY_H
#define COOC_NEAREST_QUERY_H

#include "common/base/top_k.h"
#include "common/cli/table.h"
#include "common/matrix/row_cursor.h"

struct query {
    const struct frame_index *matrix;
    const uint32_t *rows; /* of the words, in the order to answer them */
    size_t row_count;
    size_t top; /* above 0 */

    /* The words of --plus and --minus, as they were given, with 1 or -1 for each. */
    const uint32_t *added_rows;
    const int *added_signs;
    size_t added_count;
};

/* The columns that the lists of neighbours fill, and those that list_contexts() fills. */
extern const struct table_column neighbour_table[], context_table[];

/* Takes each word's neighbours in turn. `best` is sorted, and is NULL for a row of zeros. */
struct answers {
    void (*take)(void *context, uint32_t row, struct top_k *best);
    void *context;
};

void find_matrix_neighbours(const struct query *query, const struct resources *resources,
                            struct answers answers);

/* For each word, the other rows with the highest cosines. */
void list_matrix_neighbours(const struct query *query, const struct resources *resources,
                            struct table *table);

void list_vector_neighbours(const struct query *query, const struct resources *resources,
                            struct table *table);

/* For each word, the highest cells of its row. */
void list_contexts(const struct query *query, const struct resources *resources,
                   struct table *table);

/* Adds a row to the table for each neighbour in `best`, which must be sorted. */
void list_cosines(struct table *table, struct word question, const struct words *words,
                  const struct top_k *best);

#endif
