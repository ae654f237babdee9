/* The files in which GloVe keeps a model: its parameters, or their sums of squared gradients. */
#ifndef COOC_TRAIN_GLOVE_MODEL_FILES_H
#define COOC_TRAIN_GLOVE_MODEL_FILES_H

#include "common/base/word_list.h"
#include "common/os/budget.h"
#include "tools/train/model.h"

#define UNKNOWN_WORD "<unk>"

enum contents { PARAMETERS, GRADIENT_SUMS };

/* What a line of text holds: the values of GloVe's -model. */
enum layout { WITH_BIASES, WORD_ONLY, SUMMED, JOINED };

struct model_file {
    const struct model *model;
    enum contents contents;
    const char *path;
    const struct resources *resources;
};

/* Doubles: each word's vector and then its bias, and then the same for each context. */
void read_binary(struct model_file file);
void write_binary(struct model_file file);

/* A file of parameters ends with a line for <unk>. */
void write_text(struct model_file file, const struct words *words, enum layout layout,
                bool has_heading);

#endif
