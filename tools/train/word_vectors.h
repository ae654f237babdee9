/* Writes a trained model's vectors as a stream. */
#ifndef COOC_TRAIN_WORD_VECTORS_H
#define COOC_TRAIN_WORD_VECTORS_H

#include "common/format/writer.h"
#include "common/matrix/vector_choice.h"
#include "tools/train/training.h"

/* Closes the writer. */
void write_word_vectors(struct writer *writer, const struct header *header,
                        struct training *training, enum vector_choice choice);

#endif
