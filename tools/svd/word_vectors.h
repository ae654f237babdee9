/* Turns singular vectors into word vectors: fixes their signs, scales them, and writes them. */
#ifndef COOC_SVD_WORD_VECTORS_H
#define COOC_SVD_WORD_VECTORS_H

#include "tools/svd/backend.h"
#include "tools/svd/decompose.h"

struct decomposition {
    struct backend *backend;
    const struct csr *matrix;
    size_t rank;
    double *values; /* `rank` of them */

    /* Whether each row and each column has a value other than 0. NULL for a side that is not
     * written. */
    bool *is_used[2];
};

/* Sets `is_used`, which the caller frees. Call it before the back end moves the cells. */
void find_used(struct decomposition *found, enum vector_choice choice);

/* Gives the header its singular values, and closes the writer. */
void write_word_vectors(struct writer *writer, struct header *header, struct decomposition found,
                        const struct svd_options *options, unsigned threads);

#endif
