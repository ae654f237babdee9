/* What the flags ask of tokenize. */
#ifndef COOC_TOKENIZE_STYLE_H
#define COOC_TOKENIZE_STYLE_H

#include "tools/tokenize/language.h"

struct style {
    bool keep_case, fold;
    bool paragraphs, sentences;
    struct language language;
};

#endif
