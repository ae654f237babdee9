/* --vectors: a model of a matrix has a vector for each row and for each column, and either or their
 * sum may be written. */
#ifndef COOC_MATRIX_VECTOR_CHOICE_H
#define COOC_MATRIX_VECTOR_CHOICE_H

#include "common/format/header.h"

enum vector_choice { WORD_VECTORS, CONTEXT_VECTORS, SUMMED_VECTORS };
extern const char *const vector_choice_names[]; /* ends with NULL */

/* Whether column i has the label of row i, for all of both. */
bool has_equal_labels(const struct header *matrix);

/* Fills an empty header for the chosen vectors of a matrix, or fails if there can be none. */
void describe_vectors(struct header *header, const struct header *matrix, enum vector_choice choice,
                      size_t dimensions, const char *name);

#endif
