/* What `nearest` is asked, and its two ways to answer. */
#ifndef COOC_NEAREST_QUESTION_H
#define COOC_NEAREST_QUESTION_H

#include "tools/nearest/listing.h"
#include "tools/nearest/row_file.h"

struct question {
    const struct row_file *file;
    const uint32_t *rows; /* of the words, in the order to answer them */
    size_t row_count;
    size_t top; /* above 0 */
};

/* For each word, the other rows with the highest cosines. */
void list_neighbours(const struct question *question, const struct resources *resources,
                     struct listing *listing);

/* For each word, the highest cells of its row. */
void list_contexts(const struct question *question, const struct resources *resources,
                   struct listing *listing);

#endif
