/* How prose is to be split into words and documents: the choices that tokenize's flags make. */
#ifndef COOC_PROSE_STYLE_H
#define COOC_PROSE_STYLE_H

#include "common/prose/language.h"

struct style {
    bool keep_case, fold;
    bool paragraphs; /* join the lines of every file */
    bool unwrap;     /* join the lines of the files that are hard-wrapped */
    bool lines;      /* each line is meant as a document, so no file is judged */
    bool sentences;
    bool marks_files; /* a FILE_MARK follows the text of each file */
    bool keeps_marks; /* a FILE_MARK at the start of a line is passed on */
    struct language language;
};

#define DEFAULT_STYLE ((struct style){.fold = true})

#endif
