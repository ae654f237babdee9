/* Writes what stays of a stream. Each function takes a reader that has read the header, and reads
 * to the end; and a writer, which it leaves open. */
#ifndef COOC_SUBSET_SUBSET_H
#define COOC_SUBSET_SUBSET_H

#include "common/format/reader.h"
#include "common/format/writer.h"
#include "tools/subset/label_choice.h"

struct cell_flags {
    double above; /* may be minus infinity */
    size_t top;   /* 0 for no limit */
};

/* of_matrix.c */
void subset_matrix(struct reader *reader, struct writer *writer, const struct label_choice *labels,
                   struct cell_flags flags, const struct resources *resources);

/* of_vectors.c */
void subset_vectors(struct reader *reader, struct writer *writer, const struct label_choice *labels,
                    unsigned threads);

#endif
