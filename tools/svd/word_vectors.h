/* Turns singular vectors into word vectors: fixes their signs, scales them, and writes them. */
#ifndef COOC_SVD_WORD_VECTORS_H
#define COOC_SVD_WORD_VECTORS_H

#include "tools/svd/backend.h"
#include "tools/svd/decompose.h"

/* All is borrowed. */
struct decomposition {
    struct backend *backend;
    const struct csr *matrix;
    size_t rank;
    const double *values; /* `rank` of them */
};

/* Gives the header its singular values, and closes the writer. */
void write_word_vectors(struct writer *writer, struct header *header, struct decomposition found,
                        const struct svd_options *options, unsigned threads);

#endif
