/* What `nearest` is asked, and its two ways to answer. */
#ifndef COOC_NEAREST_QUERY_H
#define COOC_NEAREST_QUERY_H

#include "common/matrix/row_cursor.h"
#include "common/os/table_writer.h"

struct query {
    const struct frame_index *matrix;
    const uint32_t *rows; /* of the words, in the order to answer them */
    size_t row_count;
    size_t top; /* above 0 */
};

/* For each word, the other rows with the highest cosines. */
void list_neighbours(const struct query *query, const struct resources *resources,
                     struct table_writer *table);

/* For each word, the highest cells of its row. */
void list_contexts(const struct query *query, const struct resources *resources,
                   struct table_writer *table);

#endif
