/* What the flags ask of tokenize. */
#ifndef COOC_PROSE_STYLE_H
#define COOC_PROSE_STYLE_H

#include "common/prose/language.h"

struct style {
    bool keep_case, fold;
    bool paragraphs, sentences;
    struct language language;
};

#endif
